import assert from 'node:assert/strict';
import { createCustomers } from '../../chaos/customers.js';
import { createRandom } from '../../src/dev/fake-providers/random.js';
import { createSite } from '../../src/dev/fake-providers/recurly/site.js';

describe("the chaos run's customers", () => {
  it('buy in apps and move between the web and an app, and every change is in the history', () => {
    const site = createSite();
    const customers = createCustomers(site, createRandom(1));
    const steps = Array.from({ length: 300 }, () => customers.step());
    const kindOf = (notifications) => notifications.find(({ type }) => /subscription\./.test(type)).type.split('.')[0];
    const moves = steps
      .filter((made) => made.some(({ ofReplacement }) => ofReplacement))
      .map((made) => `${kindOf(made.toReversed())} to ${kindOf(made)}`);
    assert.equal(new Set(moves).size, 4);
    const types = steps.flat().map(({ type }) => type);
    for (const event of ['failed_renewal', 'refunded', 'resubscribed'])
      assert.ok(types.includes(`external_subscription.${event}`), event);
    for (const account of site.accountCodes())
      assert.deepEqual(customers.histories.get(account).at(-1).truth, site.truth(account));
  });
});
