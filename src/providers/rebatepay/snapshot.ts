import type { Deps } from '../../delivery/deps.js';
import { Failure } from '../../runtime/failure.js';
import { fold, type FoldedNotification } from './fold.js';
import type { Notification } from '../../billing/causes.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { readInstallation } from '../../store/installation.js';
import { notificationsOf } from '../../store/notifications.js';
import type { DbWithSealer } from '../../store/open.js';
import { readCustomer, readPlan, readTime } from './assumptions.js';
import type { ImportedRow } from './imported-row.js';
import { importedRowOf, openBody } from './notification.js';
import type { RebatePaySettings } from './settings.js';

interface Recorded {
  facts: FoldedNotification[];
  /** The latest imported row, which replaces any earlier one. */
  imported: (Notification & { row: ImportedRow }) | undefined;
}

/** The bodies are read afresh each time, so a corrected path to the time, customer or plan applies to all of them. */
export async function readRecorded(
  settings: RebatePaySettings,
  { db, sealer }: DbWithSealer,
  id: string,
): Promise<Recorded> {
  const facts: FoldedNotification[] = [];
  let imported: Recorded['imported'];
  for (const notification of await notificationsOf(db, { provider: 'rebatepay', id })) {
    const row = importedRowOf(sealer, notification);
    if (row) {
      if (!imported || notification.receivedAt + notification.id > imported.receivedAt + imported.id)
        imported = { ...notification, row };
      continue;
    }
    const body = openBody(sealer, notification);
    facts.push({
      id: notification.id,
      type: notification.type,
      time: readTime(body, settings.REBATEPAY_FIELD_TIME),
      customer: readCustomer(body, settings.REBATEPAY_FIELD_CUSTOMER),
      plan: readPlan(body, settings.REBATEPAY_FIELD_PLAN),
    });
  }
  return { facts, imported };
}

export async function foldSubscription(
  settings: RebatePaySettings,
  deps: Deps,
  id: string,
): Promise<AccountSnapshot[]> {
  const { now } = await readInstallation(deps.db);
  const { facts, imported } = await readRecorded(settings, deps, id);
  const folded = fold(id, facts, new Date(now).toISOString(), imported?.row);
  if (!folded) return [];
  if (folded.customer) return [{ account: folded.customer, snapshot: folded.snapshot }];
  throw new Failure(
    'missing',
    `No notification of ${id} has a customer id at ${settings.REBATEPAY_FIELD_CUSTOMER}. Set REBATEPAY_FIELD_CUSTOMER, then replay it.`,
  );
}
