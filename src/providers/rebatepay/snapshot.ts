import type { Deps } from '../../sync/deps.js';
import { Failure, toFailure } from '../../failure.js';
import { fold, type FoldedNotification } from './fold.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { readInstallation } from '../../store/installation.js';
import { notificationsOf } from '../../store/notifications.js';
import { readCustomer, readField, readPlan, readTime } from './assumptions.js';
import { openBody } from './notification.js';
import { rounded } from './rounded-ids.js';
import type { RebatePaySettings } from './settings.js';

/** The bodies are read afresh each time, so a corrected path to the time, customer or plan applies to all of them. */
export async function foldSubscription(
  settings: RebatePaySettings,
  { db, sealer }: Deps,
  id: string,
): Promise<AccountSnapshot[]> {
  const { now } = await readInstallation(db);
  const filedUnder = [...new Set([id, rounded(id)])];
  const recorded = await Promise.all(
    filedUnder.map((each) => notificationsOf(db, { provider: 'rebatepay', id: each })),
  );
  const facts = recorded.flat().flatMap((notification): FoldedNotification | [] => {
    const body = openBody(sealer, notification);
    // Several subscriptions can share one rounded id.
    const named = readField(body, settings.REBATEPAY_FIELD_SUBSCRIPTION) ?? id;
    if (named !== id && rounded(named) === rounded(id)) return [];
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

/** It stays unknown until a notification names its customer, as any such subscription does. */
export function ifNoCustomer(error: unknown): [] {
  if (toFailure(error).code === 'missing') return [];
  throw error;
}
