/** For the user's workflows that are endpoints. Published as `billhook/workflow`, and safe in the workflow sandbox. */
import type { Duration } from '@temporalio/common';
import { msToNumber } from '@temporalio/common/time';
import { condition, defineSignal, setHandler } from '@temporalio/workflow';
import type { WorkflowSignal } from '../../billing/events.js';
import type { AccessDocument, Provider } from '../../billing/model.js';
import { AccountSignals } from './signals.js';

export type { WorkflowInput } from '../../billing/events.js';
export type { Subscription } from '../../billing/model.js';
export type { AccessDocument, WorkflowSignal };

export const billhookSignal = defineSignal<[WorkflowSignal]>('billhook');

export interface FollowedAccount {
  provider: Provider;
  code: string;
  /** The event that this run of the body is for. Decide by `document`, which may be newer. */
  event: WorkflowSignal['event'];
  /** The account's newest access document. */
  readonly document: WorkflowSignal['access'];
  /** Waits until the newest document passes the test, and returns true. Returns false at the time-out. */
  until: (test: (document: AccessDocument) => boolean, timeout?: Duration) => Promise<boolean>;
}

/**
 * Runs the body, and runs it again if a starting event arrived that the body has not seen. The body has seen an event
 * if it began after the event, or if `until` tested a document that shows the event's change. Make this call the whole
 * of the workflow.
 */
export async function followAccount(body: (account: FollowedAccount) => Promise<void>): Promise<void> {
  const signals = new AccountSignals();
  setHandler(billhookSignal, (signal) => signals.add(signal));
  await condition(() => signals.next !== undefined);

  for (let event = signals.next, first = signals.newest; event && first; event = signals.next) {
    signals.markBegun();
    const newest = (): WorkflowSignal['access'] => signals.newest ?? first;
    await body({
      provider: first.provider,
      code: first.account,
      event,
      get document() {
        return newest();
      },
      until: (test, timeout) => waitFor(() => (signals.markSeen(), test(newest())), timeout),
    });
  }
}

/** Tests again after waking, since a later signal may have undone the change that ended the wait. */
async function waitFor(passes: () => boolean, timeout: Duration | undefined): Promise<boolean> {
  const deadline = timeout === undefined ? Infinity : Date.now() + msToNumber(timeout);
  while (!passes()) {
    const left = deadline - Date.now();
    if (left <= 0) return false;
    if (left === Infinity) await condition(passes);
    else if (!(await condition(passes, left))) return passes();
  }
  return true;
}

export function hasAccess({ access }: AccessDocument): boolean {
  return access;
}

/** Whether no subscription has an `unpaid` invoice. Also true once an unpaid subscription has ended. */
export function owesNothing({ subscriptions }: AccessDocument): boolean {
  return subscriptions.every(({ unpaid, status }) => !unpaid && status !== 'past_due');
}

/** Like `owesNothing`, but leaves out an invoice that went to another account, such as a parent. */
export function owesNothingItself(document: AccessDocument): boolean {
  return owesNothing({ ...document, subscriptions: document.subscriptions.filter(({ unpaid }) => !unpaid?.payer) });
}
