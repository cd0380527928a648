import { continueAsNew, setHandler } from '@temporalio/workflow';
import { causeOf, describeCauses } from './causes.js';
import { describeFetched, subscriptionDisplay } from './display.js';
import { reasonOf } from './failures.js';
import { historyIsLong } from './history.js';
import { Inbox } from './inbox.js';
import { signalNames, signals, statusQuery } from './messages.js';
import type { Carried, Cause, SubscriptionRef } from './messages.js';
import { commit, fetchSnapshot, startDeliveries } from './proxies.js';

/**
 * One for each subscription, for as long as it lives. It owns order and time, and no state: fetches happen one after
 * another, and each begins after whatever it answers had arrived.
 */
export async function subscriptionLifecycle(ref: SubscriptionRef, carried?: Carried): Promise<void> {
  const inbox = new Inbox(carried?.queue ?? []);
  const show = subscriptionDisplay(ref);
  let { standing, wake } = carried ?? { standing: null, wake: null };
  const received = { ...carried?.signals };
  let hasFetched = false;
  let isUnknown = false as boolean;

  for (const name of signalNames) {
    // Counted by name, since signals that wait for their handlers keep their order only within a name.
    setHandler(signals[name], (input) => inbox.put(causeOf(name, input, (received[name] = (received[name] ?? 0) + 1))));
  }
  setHandler(statusQuery, () => ({ subscription: standing, wake, pending: inbox.pending }));
  show({ standing, wake }, [], null);

  async function fetchAndCommit(causes: Cause[]): Promise<void> {
    const fetched = await fetchSnapshot(describeCauses(causes), ref, causes);
    const outcome = await commit(describeFetched(fetched), ref, fetched, causes);
    ({ standing, wake, isUnknown = false } = outcome);
    show(outcome, causes, 'failure' in fetched ? fetched.failure : null);
    await startDeliveries(outcome.pendingDeliveries);
  }

  do {
    await inbox.wait({ orUntil: wake });

    // A renewal opens the next run rather than closing this one. The renewal's other signals are on their way, and
    // one that arrived during a fetch would make Temporal refuse the close and repeat the fetch.
    if (hasFetched && (inbox.holds('renew') || historyIsLong())) {
      return continueAsNew<typeof subscriptionLifecycle>(ref, {
        version: 1,
        queue: inbox.queue,
        signals: received,
        standing,
        wake,
      });
    }

    await inbox.answer(fetchAndCommit).catch((error: unknown) => show({ standing, wake }, [], reasonOf(error)));
    hasFetched = true;
  } while (!(isUnknown || standing?.status === 'expired') || inbox.pending > 0);
}
