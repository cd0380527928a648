/**
 * Each imported row becomes a notification, so that it is sealed, kept, recovered after a restore and erased as
 * ReBate Pay's own are.
 */
import { randomUUID } from 'node:crypto';
import { workflowIds } from '../../../workflows/messages.js';
import { BEFORE_ANY_ERASURE, findErased } from '../../store/erased.js';
import { findNotification } from '../../store/notifications.js';
import type { DbWithSealer } from '../../store/open.js';
import { fold } from './fold.js';
import { isSameRow, needsImporting, type ImportedRow, type ImportOutcome } from './imported-row.js';
import type { RebatePayNotification } from './notification.js';
import type { RebatePaySettings } from './settings.js';
import { readRecorded } from './snapshot.js';

interface PlannedRow {
  subscription: string;
  outcome: ImportOutcome;
  /** The notification to route, if the row needs importing. */
  notification?: RebatePayNotification;
}

/** Changes nothing. An erasure can come after this check, so the transaction that saves a row checks for one again. */
export async function planImport(
  settings: RebatePaySettings,
  store: DbWithSealer,
  rows: ImportedRow[],
): Promise<PlannedRow[]> {
  const erased = await findErased(store, 'rebatepay', {
    codes: rows.map(({ customer }) => customer),
    subscriptions: rows.map(({ subscription }) => subscription),
  });
  const planned: PlannedRow[] = [];
  for (const row of rows) {
    const { customer: account, subscription } = row;
    const isErased = erased.erasureOf({ account, subscription, at: BEFORE_ANY_ERASURE }) !== undefined;
    planned.push(isErased ? { subscription, outcome: 'erased' } : await planRow(settings, store, row));
  }
  return planned;
}

async function planRow(
  settings: RebatePaySettings,
  { db, sealer }: DbWithSealer,
  row: ImportedRow,
): Promise<PlannedRow> {
  const { subscription } = row;
  const { facts, imported: last } = await readRecorded(settings, { db, sealer }, subscription);
  if (last && isSameRow(last.row, row)) {
    const isPending = (await findNotification(db, workflowIds.notification(last)))?.state === 'pending';
    return { subscription, outcome: isPending ? 'pending' : 'unchanged' };
  }

  const now = new Date();
  const withRow = fold(subscription, facts, now.toISOString(), row);
  let outcome: ImportOutcome = facts.length > 0 ? 'completed' : 'added';
  if (last) outcome = 'corrected';
  if (withRow?.customer !== row.customer) outcome = 'conflict';
  if (withRow?.snapshot.terms.state === 'expired') outcome = 'ended';
  if (!needsImporting(outcome)) return { subscription, outcome };

  // A correction must count as the later row, even if it comes through a host whose clock is behind.
  const receivedAt = new Date(Math.max(now.getTime(), last ? Date.parse(last.receivedAt) + 1 : 0)).toISOString();
  const notification: RebatePayNotification = {
    provider: 'rebatepay',
    id: `import-${randomUUID()}`,
    type: 'subscription.imported',
    receivedAt,
    sealedBody: sealer.seal(JSON.stringify(row)),
    imported: true,
  };
  return { subscription, outcome, notification };
}
