import type { Deps } from '../../sync/deps.js';
import { Failure } from '../../failure.js';
import { fold, type FoldedNotification } from './fold.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { readInstallation } from '../../store/installation.js';
import { rebatePayNotificationsOf } from '../../store/notifications.js';
import { readField, readTime } from './assumptions.js';
import { readCustomer } from './look-up.js';

/** The bodies are read afresh each time, so a corrected path to the time, customer or plan applies to all of them. */
export async function foldSubscription(
  { db, sealer, rebatePayFields: fields }: Deps,
  id: string,
): Promise<AccountSnapshot[]> {
  const { now } = await readInstallation(db);
  const facts = (await rebatePayNotificationsOf(db, id)).map((notification): FoldedNotification => {
    const body: unknown = JSON.parse(sealer.open(notification.sealedBody).trim());
    return {
      id: notification.id,
      type: notification.type,
      time: readTime(body, fields.time),
      customer: readCustomer(body, fields.customer),
      plan: readField(body, fields.plan)?.slice(0, 255),
    };
  });

  const folded = fold(id, facts, new Date(now).toISOString());
  if (!folded) return [];
  if (folded.customer) return [{ account: folded.customer, snapshot: folded.snapshot }];
  throw new Failure(
    'missing',
    `No notification of ${id} has a customer id at ${fields.customer}. Set REBATEPAY_FIELD_CUSTOMER, then replay it.`,
  );
}
