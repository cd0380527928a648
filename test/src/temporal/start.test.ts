import assert from 'node:assert/strict';
import { priorityOf } from '../../../src/temporal/start.js';

describe('the order of a backlog', () => {
  it('is signups, then paid invoices, then the rest of the renewals', () => {
    const types = ['subscription.renewed', 'charge_invoice.paid', 'subscription.created'];
    assert.deepEqual(
      types.toSorted((a, b) => priorityOf(a) - priorityOf(b)),
      types.toReversed(),
    );
    assert.equal(new Set(types.map(priorityOf)).size, 3);
  });
});
