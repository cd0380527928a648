import assert from 'node:assert/strict';
import fc from 'fast-check';
import { AccountSignals } from '../../../../src/sdk/workflow/signals.js';
import { lives } from './histories.js';

const signal = (id, type, sequence, starts = true) => ({
  event: { id, type, data: { sequence } },
  access: { sequence },
  starts,
});

describe("an account's signals", () => {
  it('come to the newest document, with a starting event unseen just when the body has not seen its change', () => {
    const property = fc.property(lives, fc.nat(12), ({ owes, signals }, looksAt) => {
      const account = new AccountSignals();
      const [before, after] = [signals.slice(0, looksAt + 1), signals.slice(looksAt + 1)];
      for (const each of before) account.add(each);
      account.markSeen();
      for (const each of after) account.add(each);
      const seen = Math.max(...before.map(({ access }) => access.sequence));
      const hasMissed = after.some(({ starts, event }) => starts && event.data.sequence > seen);
      assert.deepEqual([account.newest.sequence, account.next !== undefined], [owes.length - 1, hasMissed]);
    });
    fc.assert(property, { seed: 14, numRuns: 500 });
  });

  it('take a forwarded notification for news once, whatever its body holds', () => {
    const account = new AccountSignals();
    account.add(signal('evt_1', 'subscription.started', 5));
    account.markSeen();
    account.add(signal('evt_2', 'rebatepay.payment.failed', 1));
    account.markSeen();
    assert.equal(account.next.id, 'evt_2');
    account.markBegun();
    account.add(signal('evt_2', 'rebatepay.payment.failed', 1));
    assert.equal(account.next, undefined);
  });

  it("ignore what is not billhook's", () => {
    const account = new AccountSignals();
    for (const garbled of [undefined, 'text', { event: {} }, { event: { id: 'evt_1' }, access: null }])
      account.add(garbled);
    assert.deepEqual([account.newest, account.next], [undefined, undefined]);
  });
});
