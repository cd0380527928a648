/** Recurly does not say who failed an invoice, yet only "Stop collection" forgives the debt. */
import type recurly from 'recurly';
import type { Invoice } from '../../billing/model.js';
import { DAY, MINUTE } from '../../billing/time.js';

type Billed = Pick<Invoice, 'manual' | 'createdAt' | 'dueAt'>;

/** A Boleto can be paid for ten business days, and those take at least this long. */
const SHORTEST_BOLETO_WINDOW = 10 * DAY;

/** A try at collecting an invoice. */
export interface Attempt {
  declined: boolean;
  /** Someone pressed "Collect now". */
  byPerson: boolean;
  method: string | null;
  startedAt: string;
  endedAt: string;
}

/** Recurly cannot retry these payment methods through dunning, so it fails the invoice within a day of a decline. */
const WITHOUT_RETRIES = ['boleto', 'upi_autopay'];

/** Whether Recurly gave up before dunning had ended, because the last attempt was declined. */
export function wasFailedByDecline(attempts: Attempt[], failedAt: string, wasReminded: boolean): boolean {
  const last = attempts.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt)).at(-1);
  if (!last?.declined) return false;

  const tolerance = WITHOUT_RETRIES.includes(last.method ?? '') ? DAY : MINUTE;
  const isAtFailure = (time: string): boolean => Math.abs(Date.parse(failedAt) - Date.parse(time)) <= tolerance;
  // A debit is declined days after it starts.
  if (last.method !== 'credit_card') return isAtFailure(last.endedAt);
  // Support may stop collection just after its own try, or just after the decline that began dunning.
  const beganDunning = attempts.length === 1 && wasReminded;
  return isAtFailure(last.startedAt) && !last.byPerson && !beganDunning;
}

/** For a Boleto that no transaction shows as declined. If it failed while it could still be paid, a person failed it. */
export function hadBoletoRunOut({ createdAt }: Billed, failedAt: string): boolean {
  return Date.parse(failedAt) - Date.parse(createdAt) >= SHORTEST_BOLETO_WINDOW;
}

/** For an invoice whose last reminder went out. Without its campaign, Recurly's default holds: dunning fails it. */
export function wasFailedByDunning(
  { manual, createdAt, dueAt }: Billed,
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
export function wasFailedByClosing({ dueAt }: Billed, failedAt: string, account: recurly.Account | null): boolean {
  const closedAt = account?.state === 'inactive' && (account.deletedAt ?? account.updatedAt);
  return !!closedAt && dueAt <= failedAt && Date.parse(failedAt) >= closedAt.getTime() - MINUTE;
}
