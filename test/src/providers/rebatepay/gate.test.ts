import assert from 'node:assert/strict';
import { parseSettings } from '../../../../src/server/config/index.js';
import { rebatePayGate } from '../../../../src/providers/rebatepay/webhook/gate.js';
import { mac, NOW, pass, rebate, rebateSigned, refusalOf, sealer, WHSEC } from '../verify/samples.js';

function admit(body, headers = {}, environment = {}) {
  const gate = rebatePayGate(parseSettings({ REBATEPAY_WEBHOOK_SECRET: WHSEC, ...environment }), sealer);
  return pass(gate, body, { ...rebateSigned(body), ...headers }).notification;
}
const causeOf = (body, headers?, environment?) => refusalOf(() => admit(body, headers, environment)).cause;

describe('a ReBate Pay notification', () => {
  const body = rebate();
  const t = NOW / 1000;
  const right = mac(body, t, WHSEC);
  const signature = (value) => ({ 'x-rebatepay-signature': value });
  const hints = { 'x-rebatepay-event-id': 'evt_header', 'x-rebatepay-event-type': 'payment.failed' };

  it('travels whole, and sealed', () => {
    const { sealedBody, ...rest } = admit(` ${body}\n`);
    assert.equal(sealer.open(sealedBody), ` ${body}\n`);
    assert.deepEqual(rest, {
      provider: 'rebatepay',
      id: 'evt_1',
      type: 'subscription.created',
      receivedAt: '2027-03-04T05:06:07.000Z',
    });
  });

  it('is sealed without a byte-order mark, so that it parses when opened', () => {
    assert.equal(sealer.open(admit(`\uFEFF${body}`).sealedBody), body);
  });

  it('takes its id and type from the signed body, and from the headers only where that has none', () => {
    assert.deepEqual([admit(body, hints).id, admit(body, hints).type], ['evt_1', 'subscription.created']);
    const bare = admit('{"data":{}}', hints);
    assert.deepEqual([bare.id, bare.type], ['evt_header', 'payment.failed']);
    assert.match(refusalOf(() => admit('{"data":{}}')).message, /REBATEPAY_FIELD_ID/);
  });

  it('has its fields wherever the settings say', () => {
    const moved = { REBATEPAY_FIELD_ID: 'event.id', REBATEPAY_FIELD_TYPE: 'event.name' };
    const { id, type } = admit(rebate({ event: { id: 42, name: 'loyalty.earned' } }), hints, moved);
    assert.deepEqual([id, type], ['42', 'loyalty.earned']);
  });

  it('shows no id or type that is not plain', () => {
    const { id, type } = admit(rebate({ id: 'payer@example.com', type: '<b>' }));
    assert.match(id, /^[\da-f]{32}$/);
    assert.notEqual(id, admit(rebate({ id: 'other@example.com' })).id);
    assert.equal(type, 'unknown');
  });

  it('passes with any of several secrets and signatures, in any order, or with its header given twice', () => {
    assert.ok(admit(body, {}, { REBATEPAY_WEBHOOK_SECRET: `whsec_next,${WHSEC}` }));
    assert.ok(admit(body, signature(`v0=x,v1=${mac(body, t, 'whsec_old')}, v1=${right},t=${t}`)));
    assert.ok(admit(body, signature(`t=${t},v1=${right}, t=${t},v1=${right}`)));
  });

  it('has 300 seconds either way', () => {
    for (const way of [-1, 1]) {
      assert.ok(admit(body, rebateSigned(body, NOW + way * 300_000)));
      assert.equal(causeOf(body, rebateSigned(body, NOW + way * 301_000)), 'stale_signature');
    }
  });

  it('is refused with a signature that is missing, misshapen or wrong', () => {
    assert.equal(causeOf(body, signature('')), 'missing_signature');
    assert.equal(causeOf(body, signature(`t=${t},v1=${right.slice(1)}`)), 'malformed_signature');
    assert.equal(causeOf(body, signature(`t=NaN,v1=${mac(body, 'NaN', WHSEC)}`)), 'malformed_signature');
    assert.equal(causeOf(body, rebateSigned(body, NOW, WHSEC.replace('whsec_', ''))), 'wrong_signature');
  });

  it('is refused when it is null, an array, empty or too deep, though signed', () => {
    for (const text of ['null', '[]', '{}', '', '<a/>']) assert.equal(causeOf(text, hints), 'malformed', text);
    assert.equal(causeOf(`{"id":"evt_1","data":${'['.repeat(40)}${']'.repeat(40)}}`), 'too_deep');
  });

  it('is refused while no secret is set', () => {
    assert.equal(causeOf(body, rebateSigned(body, NOW, ''), { REBATEPAY_WEBHOOK_SECRET: '' }), 'not_configured');
  });
});
