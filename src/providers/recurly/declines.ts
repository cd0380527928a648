/** Recurly can fail an invoice before dunning ends. The invoice's transactions tell that from "Stop collection". */
import { DAY, MINUTE } from '../../billing/time.js';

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

/** Whether Recurly gave up by itself when the last attempt was declined, before dunning had ended. */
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
