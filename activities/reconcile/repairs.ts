/** The mending that needs no list from Recurly, and so goes on while Recurly is down. */
import { activityInfo } from '@temporalio/activity';
import { resettle } from '../adopt.js';
import type { Deps } from '../deps.js';
import { signalSubscription, startDeliveries, startRouting } from '../start.js';
import { accountsWithLapsedOverride } from '../store/accounts.js';
import { strandedDeliveries } from '../store/deliveries.js';
import { strandedNotifications } from '../store/notifications.js';
import { pruneSome } from '../store/prune.js';
import { overdueSubscriptions } from '../store/subscriptions.js';
import { inGroups, resumable } from './resumable.js';

/** A backlog can keep a notification pending for a while, so it is given an hour by default. */
const NOTIFICATION_MARGINS = 30;

/** Work whose workflow was terminated, or lost with Temporal's database. */
export async function restartOverdue(deps: Deps): Promise<void> {
  const { db, client, sealer, policy } = deps;
  await resumable(null, async () => {
    await inGroups(await overdueSubscriptions(db, policy.marginMs), (ref) =>
      signalSubscription(client, ref, 'refresh', { finding: 'overdue' }),
    );
    // Under one id, so that an outage adds one more run at the most.
    await inGroups(await strandedNotifications(db, NOTIFICATION_MARGINS * policy.marginMs), (notification) =>
      startRouting(client, notification, 'stranded'),
    );
    await inGroups(await accountsWithLapsedOverride(db), (account) => resettle(deps, account));
    await inGroups(await strandedDeliveries(db, policy.marginMs), (delivery) =>
      startDeliveries(client, sealer, [delivery]),
    );
  });
}

export async function redeliverRebatePay({ rebatePay }: Deps): Promise<void> {
  if (!rebatePay) return;
  // One key for each run and delivery: a retry of this activity asks for nothing twice, and the next run may ask again.
  const run = activityInfo().workflowExecution?.runId ?? '';
  await resumable(null, async () => {
    await inGroups(await rebatePay.deadLetters(), ({ id }) =>
      rebatePay.redeliver(id, `${run}-${encodeURIComponent(id)}`),
    );
  });
}

export async function prune({ db }: Deps): Promise<void> {
  await resumable(null, async () => {
    while (await pruneSome(db));
  });
}
