/** Properties of more days and custom features, on random accounts. */
import assert from 'node:assert/strict';
import { accessDocument } from '../../../src/billing/access.js';
import { createCatalog } from '../../../src/billing/features.js';
import { changeOverride } from '../../../src/billing/grants.js';
import { createRandom, pick } from '../../../src/dev/fake-providers/random.js';
import { day, DAY, evaluated, invoice, withGrace } from './samples.js';

const SEEDS = Array.from({ length: 500 }, (_, seed) => seed);
const now = Date.parse(day('01-20'));
const by = { actor: 'Sam', reason: 'A ticket' };
const catalog = createCatalog({
  everyone: { projects: 1 },
  plans: { basic: { projects: 5 }, team: { projects: { each: 10 }, audit: true } },
  addOns: { sso: { sso: true }, storage: { gb: { each: 100 } } },
});

const ended = (date, endCause) => ({ state: 'expired', expiresAt: day(date), endCause });
const PAID = {};
const IN_GRACE = { invoices: [invoice(1, 'unpaid', '01-15')] };
const LOCKED_OUT = { invoices: [invoice(1, 'unpaid', '01-01')] };
const UNPAID = [IN_GRACE, LOCKED_OUT, ended('01-10', 'nonpayment'), ended('01-19', 'nonpayment')];
const LEFT = ended('01-18', 'canceled');
const LEFT_EARLIER = ended('01-02', 'canceled');

function randomTerms(random, least) {
  return Array.from({ length: least + pick([0, 1, 2, 3], random) }, (_, n) => ({
    id: `sub-${n}`,
    plan: pick(['basic', 'team', 'team', null], random),
    quantity: pick([1, 2, 10], random),
    addOns: ['sso', 'storage'].filter(() => random() < 0.4).map((code) => ({ code, quantity: pick([1, 3], random) })),
  }));
}

const inState = (terms, state) => evaluated({ ...terms, ...state, on: '01-20' }, withGrace);

function documentOf(all, terms = {}, at = now) {
  const state = { ...terms, sequence: 1, subscriptions: all.map(({ subscription }) => subscription) };
  return accessDocument('recurly', 'acme', state, catalog, at);
}

const use = ({ access, plans, seats, addOns, features }) => ({ access, plans, seats, addOns, features });

describe('on a random account', () => {
  it('more days give all that it last had, for at least those days, whatever is paid meanwhile', () => {
    for (const seed of SEEDS) {
      const random = createRandom(seed);
      const terms = randomTerms(random, 1);
      const gone = inState({ id: 'gone', plan: 'basic', quantity: 99 }, LEFT_EARLIER);
      const withStates = (stateOf) => [gone, ...terms.map((each, n) => inState(each, stateOf(n)))];
      const had = use(documentOf(withStates(() => PAID)));

      const hasLeft = random() < 0.2;
      const states = terms.map(() => (hasLeft ? LEFT : pick([PAID, ...UNPAID], random)));
      const all = withStates((n) => states[n]);
      let override = null;
      for (const days of [3, 6]) {
        const change = { set: { access: true, forMs: 3 * DAY, ...by }, extend: true };
        override = changeOverride(change, override, all, now);
        const lastMoment = now + (days + (states.includes(IN_GRACE) ? 2 : 0)) * DAY - 1;
        const later = withStates((n) => (states[n] === PAID ? PAID : pick([PAID, LOCKED_OUT, states[n]], random)));
        for (const subscriptions of [all, later])
          assert.deepEqual(use(documentOf(subscriptions, { override }, lastMoment)), had, `seed ${seed}`);
      }
    }
  });

  it('a custom feature gives no access, and changes only its own value while there is access', () => {
    const outcomes = new Set();
    for (const seed of SEEDS) {
      const random = createRandom(seed);
      const states = [PAID, ...UNPAID, LEFT, { state: 'paused' }, { state: 'future' }];
      const all = randomTerms(random, 0).map((terms) => inState(terms, pick(states, random)));
      const until = () => pick([null, day('01-19'), day('01-21')], random);
      const set = { plan: 'team', quantity: 1, addOns: [], until: until(), ...by };
      const override = pick([null, null, { ...set, access: true }, { ...set, access: false }], random);
      const customFeatures = ['gb', 'projects', 'sso', 'unlisted']
        .filter(() => random() < 0.6)
        .map((name) => ({ name, value: pick([0, 3, 500, true], random), until: until(), ...by }));

      const without = use(documentOf(all, { override }));
      const holding = customFeatures.filter((each) => without.access && each.until !== day('01-19'));
      const features = { ...without.features, ...Object.fromEntries(holding.map(({ name, value }) => [name, value])) };
      assert.deepEqual(use(documentOf(all, { override, customFeatures })), { ...without, features }, `seed ${seed}`);
      if (customFeatures.length > 0) outcomes.add(without.access);
    }
    assert.equal(outcomes.size, 2);
  });
});
