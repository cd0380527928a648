import assert from 'node:assert/strict';
import { createCustomers } from '../../chaos/customers.js';
import { createRandom } from '../../src/dev/fake-providers/random.js';
import { createSite } from '../../src/dev/fake-providers/recurly/site.js';
import { active, assertOnly, checked, judge, read, reported, restored, told } from './observations.js';

describe("the chaos run's parent account", () => {
  const parents = new Map([['acme', 'parent']]);
  const owing = (payer) => ({ ...active, unpaid: { payer } });

  it('is the payer of each debt of its children, in every read and event', () => {
    assert.deepEqual(judge({ parents, reads: [read(3, checked(3, owing('parent')))] }), []);
    assertOnly('payer', /null, but should name parent/, { parents, reads: [read(3, checked(3, owing(null)))] });
    assertOnly('payer', /null, but should name parent/, { parents, events: [told(2, owing(null))] });
    const events = [told(2, active), reported('changed', 3, owing(null))];
    assertOnly('payer', /null, but should name parent/, { parents, events });
  });

  it("is the payer of no other account's debt", () => {
    assert.deepEqual(judge({ reads: [read(3, checked(3, owing(null)))] }), []);
    assertOnly('payer', /parent, but should name null/, { reads: [read(3, checked(3, owing('parent')))] });
  });

  it('may be missing only during the recovery from a restore', () => {
    const readAt = (second) => ({ parents, restore: restored(), reads: [read(second, checked(3, owing(null)))] });
    assert.deepEqual(judge(readAt(25)), []);
    assertOnly('payer', /should name parent/, readAt(35));
  });

  it('gets invoices for several children at once, whose steps are all in the recorded truth', () => {
    const site = createSite();
    const customers = createCustomers(site, createRandom(5));
    const [parent] = customers.parents.values();
    for (let step = 0; step < 300; step++) {
      customers.step();
      for (const code of [parent, ...customers.parents.keys()].filter(site.account))
        assert.deepEqual(customers.histories.get(code).at(-1).truth, site.truth(code), `${code}, step ${step}`);
    }
    const billed = ({ subscriptions }) => new Set(subscriptions.map(({ account }) => account.code));
    const shared = site.account(parent).invoices.filter((invoice) => billed(invoice).size > 1);
    assert.deepEqual(new Set(shared.map(({ dunningEventsSent }) => dunningEventsSent > 0)), new Set([true, false]));
  });
});
