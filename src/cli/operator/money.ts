import type { Entry } from './describe.js';

/** A renewal carries its invoice's amount and a declined payment its own, but no money moved with either. */
const DIRECTIONS = new Map([
  ['payment.succeeded', 1],
  ['payment.refunded', -1],
  ['payment.chargeback', -1],
  ['refund.succeeded', -1],
]);

/** The entries whose amounts add up to what was paid. Money that went back is negative. */
export function moneyMoved(entries: Entry[]): Entry[] {
  const moved = entries.flatMap((entry) => {
    const direction = DIRECTIONS.get(entry.type);
    return direction ? [{ ...entry, amount: entry.amount && direction * Math.abs(entry.amount) }] : [];
  });
  // A payment that was voided stays on the timeline, and its void is dated as the payment was.
  for (const { at, invoice, amount } of entries.filter(({ type }) => type === 'payment.voided')) {
    const undone = moved.findIndex((entry) => entry.at === at && entry.invoice === invoice && entry.amount === amount);
    if (undone >= 0) moved.splice(undone, 1);
  }
  return moved;
}

export function totalsOf(entries: Entry[]): [currency: string | null, total: number][] {
  const totals = new Map<string | null, number>();
  for (const { amount, currency } of entries) {
    if (amount !== null) totals.set(currency, Number(((totals.get(currency) ?? 0) + amount).toFixed(9)) + 0);
  }
  return [...totals];
}
