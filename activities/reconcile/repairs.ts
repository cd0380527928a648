/** The mending that needs no list from Recurly, and so goes on while Recurly is down. */
import { activityInfo } from '@temporalio/activity';
import { workflowIds } from '../../workflows/messages.js';
import { recomputeAndDeliver } from '../../src/sync/commit.js';
import type { Deps } from '../../src/sync/deps.js';
import { toFailure } from '../../src/failure.js';
import { signalSubscription, startDeliveryWorkflows, startRouting } from '../../src/temporal/start.js';
import { accountsWithLapsedOverride } from '../../src/store/accounts.js';
import { strandedDeliveries } from '../../src/store/deliveries.js';
import { findNotification, strandedNotifications } from '../../src/store/notifications.js';
import { pruneSome } from '../../src/store/prune.js';
import { overdueSubscriptions } from '../../src/store/subscriptions.js';
import { inGroups, resumable } from '../../src/sync/resumable.js';

/** A backlog can keep a notification pending for a while, so it is given an hour by default. */
const STRANDED_AFTER_MARGINS = 30;

/** Work whose workflow was terminated, or lost with Temporal's database. */
export async function restartOverdue(deps: Deps): Promise<void> {
  const { db, client, sealer, policy } = deps;
  await resumable(null, async () => {
    await inGroups(await overdueSubscriptions(db, policy.marginMs), (ref) =>
      signalSubscription(client, ref, 'refresh', { finding: 'overdue' }),
    );
    // Under one id, so that an outage adds one more run at the most.
    await inGroups(await strandedNotifications(db, STRANDED_AFTER_MARGINS * policy.marginMs), (notification) =>
      startRouting(client, notification, 'stranded'),
    );
    await inGroups(await accountsWithLapsedOverride(db), (account) => recomputeAndDeliver(deps, account));
    await inGroups(await strandedDeliveries(db, policy.marginMs), (delivery) =>
      startDeliveryWorkflows(client, sealer, [delivery]),
    );
  });
}

export async function redeliverRebatePay({ db, rebatePay }: Deps): Promise<void> {
  if (!rebatePay) return;
  // One key for each run and delivery: a retry of this activity asks for nothing twice, and the next run may ask again.
  const run = activityInfo().workflowExecution?.runId ?? '';
  await resumable(null, async () => {
    await inGroups(await rebatePay.deadLetters(), async ({ id, eventId }) => {
      // If the event is here, that delivery was to another of the merchant's endpoints, or has been made good.
      if (eventId && (await findNotification(db, workflowIds.notification({ provider: 'rebatepay', id: eventId }))))
        return;
      await rebatePay.redeliver(id, `${run}-${encodeURIComponent(id)}`).catch((error: unknown) => {
        if (!toFailure(error).permanent) throw error;
      });
    });
  });
}

export async function prune({ db }: Deps): Promise<void> {
  await resumable(null, async () => {
    while (await pruneSome(db));
  });
}
