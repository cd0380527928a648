import assert from 'node:assert/strict';
import { parseSettings } from '../../../src/server/config/index.js';
import { recurlyGate } from '../../../src/providers/recurly/webhook/gate.js';
import { priorityOf } from '../../../src/temporal/start.js';
import { flat, pass, recurlySigned, sealer, SECRET } from '../providers/verify/samples.js';

describe('the order of a backlog', () => {
  const gate = recurlyGate(parseSettings({ RECURLY_WEBHOOK_SECRET: SECRET }), sealer);
  function priority(type, id) {
    const [object_type, event_type] = type.split('.');
    const body = flat({ id, object_type, event_type });
    return priorityOf(pass(gate, body, recurlySigned(body)).notification);
  }

  it("is signups, then debtors' payments, then renewals with their payments", () => {
    const renewal = ['subscription.renewed', 'charge_invoice.created', 'charge_invoice.paid'].map((type) =>
      priority(type, 'renewal'),
    );
    const [signup, debtor] = [priority('subscription.created', 'signup'), priority('charge_invoice.paid', 'old-debt')];
    assert.equal(new Set(renewal).size, 1);
    assert.ok(signup < debtor && debtor < renewal[0]);
  });
});
