import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseSettings } from '../../../../src/server/config/index.js';
import { rebatePayGate } from '../../../../src/providers/rebatepay/webhook/gate.js';
import { recurlyGate } from '../../../../src/providers/recurly/webhook/gate.js';
import { WebhookRefusal } from '../../../../src/providers/verify/refusal.js';
import { PLAIN_ID } from '../../../../workflows/messages.js';
import {
  BASIC,
  basic,
  flat,
  pass,
  rebate,
  rebateSigned,
  recurlySigned,
  sealer,
  SECRET,
  WHSEC,
  xml,
} from './samples.js';

const settings = parseSettings({
  ...BASIC,
  RECURLY_WEBHOOK_SECRET: SECRET,
  RECURLY_ALLOW_XML: 'true',
  RECURLY_ALLOWED_IPS: '203.0.113.0/24',
  BILLHOOK_TRUSTED_PROXIES: '203.0.113.9',
  REBATEPAY_WEBHOOK_SECRET: WHSEC,
});
const gates = { Recurly: recurlyGate(settings, sealer), 'ReBate Pay': rebatePayGate(settings, sealer) };
const RUNS = { seed: 20270304, numRuns: 1500 };

const MARKS = [
  ...'<>/&;#"\'=,.:[]{}\\ %\0',
  '<!--',
  '<![CDATA[',
  '<?',
  '&#',
  ' nil="true"',
  '<__proto__>',
  't=',
  'v1=',
];
const noise = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...MARKS), maxLength: 4 }));
const spoiled = (text: string) =>
  fc
    .tuple(fc.nat(text.length), fc.nat(6), noise)
    .map(([at, cut, insert]) => text.slice(0, at) + insert + text.slice(at + cut));

const name = fc.constantFrom(
  ...'id type uuid object_type event_type event_time account account_code subscription subscription_id subscription_ids invoice invoice_number invoice_number_prefix transaction notification_type toString'.split(
    ' ',
  ),
);
const { fields } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    noise,
    name,
    fc.jsonValue({ maxDepth: 1 }),
    tie('fields'),
    fc.array(tie('fields'), { maxLength: 2 }),
  ),
  fields: fc.dictionary(name, tie('value'), { maxKeys: 5 }),
}));
const asXml = (value) =>
  typeof value === 'object' && value !== null
    ? Object.entries(value)
        .map(([key, child]) => `<${key}>${asXml(child)}</${key}>`)
        .join('')
    : JSON.stringify(value);
const root = fc.constantFrom('new_subscription', 'void_payment', 'closed_invoice', 'prerenewal', 'constructor');

const bodies = fc.oneof(
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  fc.json(),
  ...[flat(), xml(), rebate()].map(spoiled),
  fields.map(flat),
  fields.map(rebate),
  fc.tuple(root, fields).map(([stem, content]) => JSON.stringify({ [`${stem}_notification`]: content })),
  fc.tuple(root, fields).map(([stem, content]) => xml(stem, asXml(content))),
);

const honest = (body) => ({
  ...basic(),
  ...recurlySigned(body),
  ...rebateSigned(body),
  'x-forwarded-for': '2001:db8::7, 203.0.113.5',
  'recurly-notification-id': 'n-1',
  'x-rebatepay-event-id': 'evt_1',
  'x-rebatepay-event-type': 'payment.failed',
});

function check(gate, body, headers): 'admitted' | 'refused' {
  try {
    const { id, type, object, subscriptions = [], account } = pass(gate, body, headers).notification;
    const shown = [id, type, ...Object.values(object ?? {}), ...subscriptions];
    for (const text of shown) assert.match(text, PLAIN_ID);
    assert.match(account?.label ?? 'none', /^[\w.:+-]{1,64}$/);
    return 'admitted';
  } catch (error) {
    if (error instanceof WebhookRefusal) return 'refused';
    throw error;
  }
}

for (const [provider, gate] of Object.entries(gates)) {
  describe(`whatever is sent as ${provider}`, () => {
    it('any signed bytes are refused, or reduced to plain ids', () => {
      const outcomes = new Set();
      fc.assert(
        fc.property(bodies, (body) => void outcomes.add(check(gate, body, honest(body)))),
        RUNS,
      );
      assert.equal(outcomes.size, 2);
    });

    it('any headers are refused, or reduced to plain ids', () => {
      const body = flat();
      const changes = Object.entries(honest(body)).map(([key, value]) =>
        fc.oneof(noise, spoiled(value)).map((changed) => ({ ...honest(body), [key]: changed })),
      );
      const outcomes = new Set();
      fc.assert(
        fc.property(fc.oneof(...changes), (headers) => void outcomes.add(check(gate, body, headers))),
        RUNS,
      );
      assert.equal(outcomes.size, 2);
    });

    it('no change to a signed body gets in', () => {
      const body = flat();
      const changed = spoiled(body).filter((text) => text !== body);
      fc.assert(
        fc.property(changed, (text) => check(gate, text, honest(body)) === 'refused'),
        RUNS,
      );
    });
  });
}
