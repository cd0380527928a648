/** Recurly does not say who failed an invoice, yet only "Stop collection" forgives the debt. */
import type recurly from 'recurly';
import { DAY, MINUTE } from '../../billing/time.js';
import type { ReducedInvoice } from './reduce-invoice.js';

/** A Boleto can be paid for ten business days, and those take at least this long. */
const SHORTEST_BOLETO_WINDOW = 10 * DAY;

/** For a Boleto that no transaction shows as declined. If it failed while it could still be paid, a person failed it. */
export function hadBoletoRunOut({ createdAt }: ReducedInvoice, failedAt: string): boolean {
  return Date.parse(failedAt) - Date.parse(createdAt) >= SHORTEST_BOLETO_WINDOW;
}

/** For an invoice whose last reminder went out. Without its campaign, Recurly's default holds: dunning fails it. */
export function wasFailedByDunning(
  { manual, createdAt, dueAt }: ReducedInvoice,
  failedAt: string,
  campaign: recurly.DunningCampaign | null,
  followsTrial: boolean,
): boolean {
  const cycles = campaign?.dunningCycles ?? [];
  const trial = cycles.find((each) => each.type === 'trial' && followsTrial && (!manual || each.appliesToManualTrial));
  const cycle = trial ?? cycles.find(({ type }) => type === (manual ? 'manual' : 'automatic'));
  if (cycle?.failInvoice === false) return false;

  // An invoice keeps the schedule that it began with, which is unknown once the settings have changed.
  if (!cycle?.updatedAt || cycle.updatedAt > new Date(createdAt)) return true;
  const endsAt = Date.parse(dueAt) + (cycle.totalRecyclingDays ?? 0) * DAY;
  return Date.parse(failedAt) >= endsAt - DAY;
}

/** Closing an account fails its open invoices. An invoice that was not yet due was never a debt. */
export function wasFailedByClosing(
  { dueAt }: ReducedInvoice,
  failedAt: string,
  account: recurly.Account | null,
): boolean {
  const closedAt = account?.state === 'inactive' && (account.deletedAt ?? account.updatedAt);
  return !!closedAt && dueAt <= failedAt && Date.parse(failedAt) >= closedAt.getTime() - MINUTE;
}
