import { continueAsNew, setHandler } from '@temporalio/workflow';
import { causeOf, describeCauses } from './causes.js';
import { describeFetched, subscriptionDisplay } from './display.js';
import { reasonOf } from './failures.js';
import { historyIsLong } from './history.js';
import { Inbox } from './inbox.js';
import { signalNames, signals, statusQuery } from './messages.js';
import type { Carried, Cause, SubscriptionRef } from './messages.js';
import { commit, fetchSnapshot, startDeliveriesOf } from './proxies.js';

/**
 * Each live subscription has one of these workflows. The workflow orders the fetches and keeps the timer, while the
 * store owns the state. Fetches run one at a time, and a fetch starts after the signals that it handles.
 */
export async function subscriptionLifecycle(ref: SubscriptionRef, carried?: Carried): Promise<void> {
  const inbox = new Inbox(carried?.queue ?? []);
  const show = subscriptionDisplay(ref);
  let { standing: summary, wake } = carried ?? { standing: null, wake: null };
  const received = { ...carried?.signals };
  let hasFetched = false;
  let isUnknown = false as boolean;

  for (const name of signalNames) {
    // Signals are counted by name, because signals that arrive before their handlers keep their order only within a name.
    setHandler(signals[name], (input) => inbox.put(causeOf(name, input, (received[name] = (received[name] ?? 0) + 1))));
  }
  setHandler(statusQuery, () => ({ subscription: summary, wake, pending: inbox.pending }));
  show({ summary, wake }, [], null);

  async function fetchAndCommit(causes: Cause[]): Promise<void> {
    const fetched = await fetchSnapshot(describeCauses(causes), ref, causes);
    const outcome = await commit(describeFetched(fetched), ref, fetched, causes);
    ({ standing: summary, wake, isUnknown = false } = outcome);
    show({ summary, wake }, causes, 'failure' in fetched ? fetched.failure : null);
    await startDeliveriesOf(outcome);
  }

  do {
    await inbox.wait({ orUntil: wake });

    // A renewal is fetched at the start of the next run, not at the end of this one. The renewal's other signals are on
    // their way, and a signal during a run's last fetch would make Temporal refuse the close and repeat the fetch.
    if (hasFetched && (inbox.holds('renew') || historyIsLong())) {
      return continueAsNew<typeof subscriptionLifecycle>(ref, {
        version: 1,
        queue: inbox.queue,
        signals: received,
        standing: summary,
        wake,
      });
    }

    await inbox.answer(fetchAndCommit).catch((error: unknown) => show({ summary, wake }, [], reasonOf(error)));
    hasFetched = true;
  } while (!(isUnknown || summary?.status === 'expired') || inbox.pending > 0);
}
