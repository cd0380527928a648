import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fold, foldedTypes } from '../../../../src/providers/rebatepay/fold.js';
import { evaluate } from '../../../../src/billing/evaluate.js';
import { day, policy } from '../../billing/samples.js';

const foldAll = (facts) => fold('sub_1', facts, day('01-10'));
const inTime = (...types) =>
  foldAll(types.map((type, n) => ({ id: `evt_${n}`, type, time: n * 1000 })))?.snapshot.terms.state;

describe("ReBate Pay's fold", () => {
  it('follows the table, in the order of time', () => {
    assert.equal(inTime('subscription.created', 'payment.failed'), 'past_due');
    assert.equal(inTime('subscription.created', 'payment.failed', 'billing_record.paid'), 'active');
    assert.equal(inTime('subscription.created', 'payment.succeeded', 'payment.failed'), 'past_due');
    assert.equal(
      inTime('subscription.created', 'subscription.canceled', 'payment.failed', 'payment.succeeded'),
      'canceled',
    );
    assert.equal(inTime('subscription.ended', 'payment.succeeded', 'subscription.created'), 'expired');
    assert.equal(inTime('subscription.created', 'payment.unknown', 'refund.succeeded', 'constructor'), 'active');
  });

  it('takes the cause of an end from the state before it', () => {
    const causeAfter = (...types) =>
      foldAll(['subscription.created', ...types].map((type, time) => ({ id: type, type, time }))).snapshot.terms
        .endCause;
    assert.equal(causeAfter('subscription.canceled'), null);
    assert.equal(causeAfter('subscription.canceled', 'subscription.ended'), 'canceled');
    assert.equal(causeAfter('payment.failed', 'subscription.ended', 'payment.succeeded'), 'nonpayment');
    assert.equal(causeAfter('payment.failed', 'payment.succeeded', 'subscription.ended'), 'other');
  });

  it('knows nothing from a failed payment alone', () => assert.equal(inTime('payment.failed'), undefined));

  it('goes by rank where a body has no time, and says so', () => {
    const { snapshot } = foldAll([
      { id: 'a', type: 'subscription.canceled' },
      { id: 'b', type: 'subscription.created', time: 5 },
    ]);
    const { status, confirmed, reason } = evaluate(snapshot, policy);
    assert.deepEqual([status, confirmed], ['canceled', false]);
    assert.match(reason, /no time, and are ordered by type/);
  });

  it("takes the plan from the subscription rather than from a payment's price", () => {
    const facts = [
      { id: 'a', type: 'subscription.created', time: 1, plan: 'pro' },
      { id: 'b', type: 'payment.succeeded', time: 2, plan: 'fee', customer: 'cus_1' },
    ];
    assert.deepEqual([foldAll(facts).snapshot.terms.plan, foldAll(facts).customer], ['pro', 'cus_1']);
  });

  describe('of an imported row', () => {
    const row = { subscription: 'sub_1', customer: 'cus_1', plan: 'pro' };
    const after = (status, ...facts) =>
      fold(
        'sub_1',
        facts.map((fact, n) => ({ id: `evt_${n}`, time: n, ...fact })),
        day('01-10'),
        { ...row, status },
      );

    it('starts in its status, before every notification', () => {
      const stateAfter = (status, ...types) => after(status, ...types.map((type) => ({ type }))).snapshot.terms.state;
      assert.equal(stateAfter('past_due'), 'past_due');
      assert.equal(stateAfter('past_due', 'payment.succeeded'), 'active');
      assert.equal(stateAfter('active', 'payment.failed'), 'past_due');
      assert.equal(stateAfter('canceled', 'payment.succeeded'), 'canceled');
      assert.equal(stateAfter('canceled', 'subscription.created'), 'active');
      assert.equal(after('canceled', { type: 'subscription.ended' }).snapshot.terms.endCause, 'canceled');
    });

    it('leaves the notifications in the order of their times, though it has none', () => {
      const { snapshot } = after('active', { type: 'payment.succeeded' }, { type: 'payment.failed' });
      assert.deepEqual([snapshot.terms.state, snapshot.basis], ['past_due', 'by_time']);
    });

    it("keeps its plan through payments, and gives way to a notification's customer and a subscription's plan", () => {
      const named = (fact) => [after('active', fact).customer, after('active', fact).snapshot.terms.plan];
      assert.deepEqual(named({ type: 'payment.succeeded' }), ['cus_1', 'pro']);
      assert.deepEqual(named({ type: 'payment.succeeded', customer: 'cus_2', plan: 'fee' }), ['cus_2', 'pro']);
      assert.deepEqual(named({ type: 'subscription.canceled', plan: 'max' }), ['cus_1', 'max']);
    });
  });

  it('ends in one state from any order, with any repeats', () => {
    const maybe = (...values) => fc.constantFrom(undefined, ...values);
    const fact = fc.record({
      type: fc.constantFrom(...foldedTypes, 'refund.failed'),
      time: maybe(1, 2, 2, 3, 3, 4, 5, 6),
      customer: maybe('a', 'b'),
      plan: maybe('x', 'y'),
    });
    const arrivals = fc
      .array(fact, { minLength: 1, maxLength: 7 })
      .map((facts) => facts.map((each, n) => ({ ...each, id: `evt_${n}` })))
      .chain((facts) =>
        fc
          .subarray(facts)
          .chain((repeats) =>
            fc.tuple(
              fc.constant(facts),
              fc.shuffledSubarray([...facts, ...repeats], { minLength: facts.length + repeats.length }),
            ),
          ),
      );
    fc.assert(
      fc.property(arrivals, ([facts, arrived]) => assert.deepEqual(foldAll(arrived), foldAll(facts))),
      { seed: 3, numRuns: 500 },
    );
  });
});
