/** For the user's workflows that are endpoints. Published as `billhook/workflow`, and safe in the workflow sandbox. */
import type { Duration } from '@temporalio/common';
import { msToNumber } from '@temporalio/common/time';
import { condition, defineSignal, setHandler, workflowInfo } from '@temporalio/workflow';
import type { WorkflowSignal } from '../../billing/events.js';
import type { AccessDocument, Provider } from '../../billing/model.js';
import { AccountSignals } from './signals.js';
import { clockSignal, SimulatedTime } from './simulated-time.js';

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
  /** Billing time, in milliseconds since 1970. Outside a simulation, this is the workflow's `Date.now()`. */
  now: () => number;
  /**
   * Waits until the newest document passes the test, and returns true. Returns false once the wait is over. The wait is
   * a duration or a date, in billing time.
   */
  until: (test: (document: AccessDocument) => boolean, wait?: Duration | Date) => Promise<boolean>;
}

/**
 * Runs the body, and runs it again if a starting event arrived that the body has not seen. The body has seen an event
 * if it began after the event, or if `until` tested a document that shows the event's change. Make this call the whole
 * of the workflow.
 */
export async function followAccount(body: (account: FollowedAccount) => Promise<void>): Promise<void> {
  const signals = new AccountSignals();
  let simulated: SimulatedTime | undefined;
  const now = (): number => simulated?.now ?? Date.now();
  setHandler(billhookSignal, (signal: WorkflowSignal | undefined) => {
    signals.add(signal);
    const at = signal?.simulatedTime;
    if (typeof at === 'number') (simulated ??= new SimulatedTime(at)).hearEvent(at);
  });
  setHandler(clockSignal, (at) => simulated?.hearClock(at));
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
      now,
      until(test, wait) {
        const passes = (): boolean => (signals.markSeen(), test(newest()));
        const deadline = deadlineOf(wait, now());
        return simulated ? simulated.waitFor(passes, deadline) : waitFor(passes, deadline);
      },
    });
  }
}

function deadlineOf(wait: Duration | Date | undefined, now: number): number {
  if (wait === undefined) return Infinity;
  const deadline = wait instanceof Date ? wait.getTime() : now + msToNumber(wait);
  // The error fails the workflow task, which leaves no step in a history. A history that got past here must still replay.
  if (Number.isNaN(deadline) && !workflowInfo().unsafe.isReplaying)
    throw new TypeError(`account.until needs a duration or a valid Date, and was given ${String(wait)}.`);
  return deadline;
}

/** Tests again after waking, since a later signal may have undone the change that ended the wait. */
async function waitFor(passes: () => boolean, deadline: number): Promise<boolean> {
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
