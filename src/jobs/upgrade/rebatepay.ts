/**
 * 0.1.0 rounded ids that came as large JSON numbers, and stored no cause for a subscription's end. 0.2.0 kept bodies
 * that named only an erased subscription. The bodies themselves are whole, so all of that can be worked out again.
 */
import { and, asc, eq, gt, sql } from 'drizzle-orm';
import { workflowIds } from '../../../workflows/messages.js';
import { commitAndStartWorkflows } from '../../delivery/commit.js';
import { toFailure } from '../../runtime/failure.js';
import { readField } from '../../providers/rebatepay/assumptions.js';
import { notificationId, openBody } from '../../providers/rebatepay/notification.js';
import { resolveNotification } from '../../providers/resolve.js';
import { dropSubscriptions } from '../../store/drop-subscriptions.js';
import { findErased } from '../../store/erased.js';
import { notificationsOf, type StoredNotification } from '../../store/notifications.js';
import { notifications, subscriptions } from '../../store/schema.js';
import { pagesOfSubscriptions } from '../../store/subscriptions.js';
import { startJob } from '../../temporal/jobs.js';
import { forEachConcurrently } from '../../temporal/long-activity.js';
import { signalSubscription } from '../../temporal/start.js';
import { erase } from '../erase.js';
import type { JobDeps } from '../job.js';

const provider = 'rebatepay';

/** PostgreSQL reads this pattern the same. */
const LARGE_NUMBER = /^[1-9][0-9]{15,}$|^[0-9.]+e[+][0-9]+$/;

const rounded = (id: string): string => (LARGE_NUMBER.test(id) ? String(Number(id)) : id);

/** A body that no longer opens, or a subscription whose customer no body names, stays as it is. */
function leaveAsItIs(error: unknown): [] {
  if (['wrong_key', 'missing'].includes(toFailure(error).code)) return [];
  throw error;
}

export async function refileNotifications(deps: JobDeps, after = '0'): Promise<string | undefined> {
  const page = await deps.db
    .select()
    .from(notifications)
    .where(and(eq(notifications.provider, provider), gt(notifications.position, Number(after))))
    .orderBy(asc(notifications.position))
    .limit(200);
  for (const row of page) await refile(deps, row).catch(leaveAsItIs);
  return page.at(-1)?.position.toString();
}

async function refile(deps: JobDeps, row: StoredNotification): Promise<void> {
  const { db, settings } = deps;
  const body = openBody(deps.sealer, row.notification);
  const subscription = readField(body, settings.REBATEPAY_FIELD_SUBSCRIPTION);
  const event = readField(body, settings.REBATEPAY_FIELD_ID);

  const erased = subscription && !row.account && (await findErased(deps, provider, { subscriptions: [subscription] }));
  if (erased && erased.hasSubscription(subscription)) {
    const { erasure } = await resolveNotification(deps, row.notification);
    if (erasure) await startJob(deps.client, erase, erasure);
    return;
  }
  if (subscription && subscription !== rounded(subscription) && row.subscriptions.includes(rounded(subscription)))
    await db
      .update(notifications)
      .set({ subscriptions: [subscription], awaited: null })
      .where(eq(notifications.id, row.id));
  if (event && event !== rounded(event) && row.notification.id === notificationId(rounded(event))) {
    // A row under the exact id keeps the event from being forwarded again when ReBate Pay repeats it.
    const notification = { ...row.notification, id: notificationId(event) };
    const repeat = { id: workflowIds.notification(notification), notification, repeat: true, state: 'done' } as const;
    await db
      .insert(notifications)
      .values({ ...row, ...repeat, position: undefined })
      .onConflictDoNothing();
  }
}

/** Folds again each subscription whose id, customer or price may have been rounded, or whose end has no cause. */
export async function foldAgain(deps: JobDeps, after = ''): Promise<string | undefined> {
  const large = LARGE_NUMBER.source;
  const page = await deps.db.select({ id: sql<string>`id` }).from(sql`(
    select id from (
      select named as id from ${notifications}, unnest(subscriptions) named where provider = ${provider} and named ~ ${large}
      union
      select id from ${subscriptions} where provider = ${provider}
        and (account ~ ${large} or plan ~ ${large} or status = 'expired' and subscription ->> 'endCause' is null)
    ) doubtful where id > ${after} order by id limit 200) page`);
  await forEachConcurrently(page, async ({ id }) =>
    commitAndStartWorkflows(deps, await deps.providers[provider].snapshots(id, []).catch(leaveAsItIs), 'reconcile'),
  );
  // Last, so that the payer is never without access.
  if (page.length === 0) await dropRounded(deps);
  return page.at(-1)?.id;
}

/** A subscription under a rounded id has no notifications left, and would never hear of its end. */
async function dropRounded(deps: JobDeps): Promise<void> {
  const isLarge = and(eq(subscriptions.provider, provider), sql`${subscriptions.id} ~ ${LARGE_NUMBER.source}`);
  for await (const page of pagesOfSubscriptions(deps.db, isLarge)) {
    await forEachConcurrently(page, async (stored) => {
      if ((await notificationsOf(deps.db, stored)).length > 0) return;
      await dropSubscriptions(deps, provider, [stored]);
      await signalSubscription(deps.client, { provider, id: stored.id }, 'refresh', { finding: 'changed' });
    });
  }
}
