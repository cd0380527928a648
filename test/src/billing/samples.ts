import { evaluate } from '../../../src/billing/evaluate.js';

export const DAY = 86_400_000;
export const policy = { graceMs: null, marginMs: 120_000 };
export const withGrace = { ...policy, graceMs: 7 * DAY };

/** Midnight on a day of 2027: `day('02-01')`. */
export const day = (date) => `2027-${date}T00:00:00Z`;

export function invoice(number, standing, created, more = {}) {
  const dates = { createdAt: day(created), dueAt: day(created) };
  const kind = { collecting: standing === 'unpaid', purpose: 'cycle', manual: false };
  return {
    id: `id${number}`,
    number: String(number),
    standing,
    amount: 30,
    currency: 'USD',
    ...kind,
    ...dates,
    ...more,
  };
}

/** An active subscription in January's period, fetched on the 10th. */
export function snapshot({
  invoices = [invoice(1, 'paid', '01-01')],
  on = '01-10',
  updated = '01-01',
  id = 'sub',
  ...terms
} = {}) {
  return {
    provider: 'recurly',
    id,
    shortId: 'short',
    terms: {
      state: 'active',
      plan: 'pro',
      quantity: 1,
      addOns: [],
      createdAt: day('01-01'),
      startsAt: day('01-01'),
      trialEndsAt: null,
      periodStartedAt: day('01-01'),
      periodEndsAt: day('02-01'),
      canceledAt: null,
      expiresAt: null,
      pausesAt: null,
      resumesAt: null,
      ...terms,
    },
    invoices,
    cycle: invoices.findLast(({ purpose }) => purpose === 'cycle')?.id ?? null,
    basis: 'fetched',
    updatedAt: day(updated),
    fetchedAt: new Date(day(on)).toISOString(),
  };
}

export function evaluated(facts, under = policy) {
  return { snapshot: snapshot(facts), subscription: evaluate(snapshot(facts), under) };
}
