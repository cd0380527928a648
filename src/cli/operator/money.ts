import type { Entry } from './describe.js';

/** Renewals and declined payments have amounts too. They are left out because no money moved. */
const DIRECTIONS = new Map([
  ['payment.succeeded', 1],
  ['payment.refunded', -1],
  ['payment.chargeback', -1],
  ['refund.succeeded', -1],
]);
const VOIDABLE = ['payment.succeeded', 'payment.refunded'];

type Entries = AsyncIterable<Entry> | Entry[];

/** Like `moneyMoved`, but holds only the entries that are about money, and reads `earlier` only if there is a void. */
export async function readMoney(entries: Entries, earlier: Entries): Promise<Entry[]> {
  const inRange = await aboutMoney(entries);
  return moneyMoved(inRange, inRange.some(isVoid) ? await aboutMoney(earlier) : []);
}

async function aboutMoney(entries: Entries): Promise<Entry[]> {
  const kept = [];
  for await (const entry of entries) if (DIRECTIONS.has(entry.type) || isVoid(entry)) kept.push(entry);
  return kept;
}

/**
 * Returns the entries whose amounts add up to the total paid. Money that was returned is negative. A void counts only
 * if the payment or refund that it undoes is among `entries` or `earlier`.
 */
export function moneyMoved(entries: Entry[], earlier: Entry[] = []): Entry[] {
  const voidable = [...earlier, ...entries].filter(({ type }) => VOIDABLE.includes(type));
  const take = (matches: (entry: Entry) => boolean): Entry | undefined => {
    const index = voidable.findLastIndex(matches);
    return index < 0 ? undefined : voidable.splice(index, 1)[0];
  };

  const leftOut = new Set<Entry>();
  for (const voided of [...earlier, ...entries].filter(isVoid)) {
    const { at, invoice, amount } = voided;
    if (take((entry) => entry.invoice === invoice && entry.at <= at && entry.amount === -(amount ?? 0))) continue;
    leftOut.add(voided);
    // 0.1.0 stored a void with its payment's date and sign. Leave both out, since neither says when money moved.
    const payment = take((entry) => entry.invoice === invoice && entry.at === at && entry.amount === amount);
    if (payment) leftOut.add(payment);
  }

  return entries.flatMap((entry) => {
    if (leftOut.has(entry)) return [];
    if (isVoid(entry)) return [entry];
    const direction = DIRECTIONS.get(entry.type);
    return direction ? [{ ...entry, amount: entry.amount && direction * Math.abs(entry.amount) }] : [];
  });
}

function isVoid({ type }: Entry): boolean {
  return type === 'payment.voided';
}

export function totalsOf(entries: Entry[]): [currency: string | null, total: number][] {
  const totals = new Map<string | null, number>();
  for (const { amount, currency } of entries) {
    if (amount !== null) totals.set(currency, Number(((totals.get(currency) ?? 0) + amount).toFixed(9)) + 0);
  }
  return [...totals];
}
