import assert from 'node:assert/strict';
import { nextWake } from '../../../src/billing/wake.js';
import { DAY, day, invoice, policy, snapshot, withGrace } from './samples.js';

const wakeOf = (facts, under = policy) => nextWake(snapshot(facts), under, Date.parse(snapshot(facts).fetchedAt));

describe('the next deadline', () => {
  for (const [why, facts] of [
    ['Period ends 1 Feb 2027', {}],
    ['Starts 20 Jan 2027', { state: 'future', startsAt: day('01-20') }],
    ['Trial ends 15 Jan 2027', { trialEndsAt: day('01-15') }],
    ['Expires 1 Feb 2027', { state: 'canceled', expiresAt: day('02-01') }],
    ['Resumes 1 Apr 2027', { state: 'paused', resumesAt: day('04-01') }],
    ['Grace ends 16 Jan 2027', { invoices: [invoice(1, 'unpaid', '01-09')] }],
  ]) {
    it(`can be "${why}"`, () => assert.equal(wakeOf(facts, withGrace).why, why));
  }

  it('is none once the subscription has expired', () => assert.equal(wakeOf({ state: 'expired' }), null));

  it('passes over a trial and a grace period that have already ended', () => {
    const facts = { trialEndsAt: day('01-05'), invoices: [invoice(1, 'unpaid', '01-01')] };
    assert.equal(wakeOf(facts, withGrace).why, 'Period ends 1 Feb 2027');
  });

  it('is followed by a fetch 2 to 10 minutes later by default, always at the same moment for one subscription', () => {
    const delays = Array.from(
      { length: 200 },
      (_, n) => (Date.parse(wakeOf({ id: `sub${n}` }).at) - Date.parse(day('02-01'))) / policy.marginMs,
    );
    assert.deepEqual([...new Set(delays.map(Math.floor))].sort(), [1, 2, 3, 4]);
    assert.equal(wakeOf({ on: '01-10' }).at, wakeOf({ on: '01-25' }).at);
  });

  it('is checked less and less often while Recurly has not moved, down to every six hours', () => {
    const waitAt = (overdue) => {
      const now = Date.parse(day('02-01')) + overdue;
      return Date.parse(nextWake(snapshot(), policy, now).at) - now;
    };
    assert.deepEqual([waitAt(3_600_000), waitAt(30 * DAY)], [1_800_000, DAY / 4]);
  });
});
