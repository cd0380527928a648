import assert from 'node:assert/strict';
import { accessDocument } from '../../../src/billing/access.js';
import { createCatalog, NO_FEATURES } from '../../../src/billing/features.js';
import { toInput, toSignal } from '../../../src/delivery/workflow-signal.js';
import { evaluated, invoice } from '../billing/samples.js';

describe("a workflow's signal", () => {
  const documentOf = (facts, everyone = {}) => {
    const state = { override: null, sequence: 7, subscriptions: facts.map((each) => evaluated(each).subscription) };
    return accessDocument('recurly', 'acme', state, createCatalog({ ...NO_FEATURES, everyone }), 0);
  };
  const eventOf = (type, data) => ({ id: 'evt_1', type, timestamp: '2027-01-01T00:00:00Z', data });

  it('holds the document once', () => {
    const document = documentOf([{}]);
    assert.deepEqual(toSignal(eventOf('access.changed', document), document, true), {
      event: eventOf('access.changed', { provider: 'recurly', account: 'acme', sequence: 7 }),
      access: { ...document, omittedSubscriptions: 0 },
      starts: true,
    });
  });

  it("gives an event's own run the largest body whole, and stays within Temporal's 2 MB", () => {
    const dataOf = (size) => toInput(eventOf('rebatepay.any', 'x'.repeat(size)), documentOf([{}])).event.data;
    assert.deepEqual([dataOf(2 ** 20).length, dataOf(1_900_000)], [2 ** 20, null]);
  });

  it('stays under 100 kB with the largest account, features and body, and keeps the debts', () => {
    const debtor = { id: 'debtor', invoices: [invoice(1, 'unpaid', '01-01')] };
    const features = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [String(n).padStart(58, 'f'), 1]));
    const document = documentOf([debtor, ...Array.from({ length: 3200 }, (_, n) => ({ id: `s${n}` }))], features);
    document.override = { subscriptions: document.subscriptions.map(({ id }) => id.padStart(32, '0')) };
    document.customFeatures = Array.from({ length: 100 }, (_, n) => ({ name: `f${n}`, reason: 'x'.repeat(1000) }));
    for (const size of [15_000, 1_000_000]) {
      const signal = toSignal(eventOf('rebatepay.any', 'x'.repeat(size)), document, false);
      const { subscriptions, omittedSubscriptions, seats } = signal.access;
      assert.ok(Buffer.byteLength(JSON.stringify(signal)) < 100_000);
      assert.deepEqual(
        [subscriptions[0].id, subscriptions.length + omittedSubscriptions, seats],
        ['debtor', 3201, 3201],
      );
      assert.equal(signal.event.data === null, size > 16_000);
    }
  });
});
