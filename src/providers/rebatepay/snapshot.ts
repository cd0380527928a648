import type { Deps } from '../../delivery/deps.js';
import { Failure } from '../../runtime/failure.js';
import { fold, type FoldedNotification } from './fold.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { readInstallation } from '../../store/installation.js';
import { notificationsOf } from '../../store/notifications.js';
import { readCustomer, readPlan, readTime } from './assumptions.js';
import { openBody } from './notification.js';
import type { RebatePaySettings } from './settings.js';

/** The bodies are read afresh each time, so a corrected path to the time, customer or plan applies to all of them. */
export async function foldSubscription(
  settings: RebatePaySettings,
  { db, sealer }: Deps,
  id: string,
): Promise<AccountSnapshot[]> {
  const { now } = await readInstallation(db);
  const recorded = await notificationsOf(db, { provider: 'rebatepay', id });
  const facts = recorded.map((notification): FoldedNotification => {
    const body = openBody(sealer, notification);
    return {
      id: notification.id,
      type: notification.type,
      time: readTime(body, settings.REBATEPAY_FIELD_TIME),
      customer: readCustomer(body, settings.REBATEPAY_FIELD_CUSTOMER),
      plan: readPlan(body, settings.REBATEPAY_FIELD_PLAN),
    };
  });

  const folded = fold(id, facts, new Date(now).toISOString());
  if (!folded) return [];
  if (folded.customer) return [{ account: folded.customer, snapshot: folded.snapshot }];
  throw new Failure(
    'missing',
    `No notification of ${id} has a customer id at ${settings.REBATEPAY_FIELD_CUSTOMER}. Set REBATEPAY_FIELD_CUSTOMER, then replay it.`,
  );
}
