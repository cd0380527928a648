/** An invoice can go past due, or be paid, without its subscription being listed as changed. */
import type recurly from 'recurly';
import type { Read } from '../api/batches.js';
import { readerFor, type RecurlyDeps } from '../api/index.js';
import { paymentEntries } from '../payments.js';
import { reduceInvoice } from '../reduce-invoice.js';
import { reducePayment } from '../reduce-payment.js';
import { rememberInvoices } from '../snapshot.js';
import { contradicts } from '../subscription-invoices.js';
import { readable } from '../unreadable.js';
import { toSecond } from '../../../billing/time.js';
import { signalSubscription } from '../../../temporal/start.js';
import { readInstallation } from '../../../store/installation.js';
import { recordProgress, type Drift } from '../../../store/reconciles.js';
import { findSubscriptions } from '../../../store/subscriptions.js';
import type { SweepRange } from './range.js';
import { forEachConcurrently } from '../../../temporal/long-activity.js';
import { inBrief } from './report.js';

/** Recurly's states in which an invoice can be unpaid. */
const UNPAID_STATES = ['past_due', 'processing', 'failed'];

export interface InvoiceList {
  since?: string;
  state?: string;
}

export function invoiceListsOf({ invoicesSince, scope }: SweepRange): InvoiceList[] {
  return [
    ...(invoicesSince ? [{ since: invoicesSince }] : []),
    ...(scope === 'import' || scope === 'everything' ? UNPAID_STATES.map((state) => ({ state })) : []),
  ];
}

export async function sweepInvoices(
  deps: RecurlyDeps,
  range: SweepRange,
  lists: InvoiceList[],
  saveRemaining: (lists: InvoiceList[]) => void,
): Promise<void> {
  const reader = await readerFor(deps, 'reconcile');
  for (const [index, filter] of lists.entries()) {
    for await (const page of reader.sweep('invoices', filter)) {
      await recordProgress(deps, range.run, 'invoices', page.length, await comparePage(deps, range, page));
      const since = page.at(-1)?.value.updatedAt?.toISOString() ?? filter.since;
      saveRemaining([{ ...filter, since }, ...lists.slice(index + 1)]);
    }
  }
}

async function comparePage(
  { db, client, sealer }: RecurlyDeps,
  { dryRun }: SweepRange,
  page: Read<recurly.Invoice>[],
): Promise<Drift[]> {
  const invoices = page.flatMap(({ value, at }) =>
    readable(reduceInvoice, value).map((invoice) => ({ ...invoice, at })),
  );
  const known = await findSubscriptions(
    db,
    'recurly',
    'shortId',
    invoices.flatMap(({ subscriptionShortIds }) => subscriptionShortIds),
  );
  const among = (shortIds: string[]): typeof known =>
    known.filter(({ shortId }) => shortId && shortIds.includes(shortId));

  const drift = invoices.flatMap((invoice) =>
    among(invoice.subscriptionShortIds)
      .filter(
        ({ status, snapshot }) =>
          status !== 'expired' && Date.parse(snapshot.fetchedAt) < invoice.at && contradicts(invoice, snapshot),
      )
      .map(({ id, account, subscription }) => ({
        subscription: id,
        account,
        stored: inBrief(subscription),
        found: `invoice ${invoice.number} is ${invoice.state.replace('_', ' ')}`,
      })),
  );
  if (dryRun) return drift;

  // Payments whose notifications were lost still belong on the timeline.
  const installedAt = toSecond((await readInstallation(db)).installedAt);
  const payments = page
    .flatMap(({ value }) => (value.transactions ?? []).flatMap((raw) => readable(reducePayment, raw)))
    .filter(({ at }) => at >= installedAt);
  await rememberInvoices(
    { db, sealer },
    invoices,
    payments.flatMap((payment) => paymentEntries(payment, among(payment.subscriptionShortIds), { cause: 'reconcile' })),
  );
  await forEachConcurrently(drift, ({ subscription }) =>
    signalSubscription(client, { provider: 'recurly', id: subscription }, 'refresh', { finding: 'drift' }),
  );
  return drift;
}
