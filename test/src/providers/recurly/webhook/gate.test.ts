import assert from 'node:assert/strict';
import { parseSettings } from '../../../../../src/server/config/index.js';
import { recurlyGate } from '../../../../../src/providers/recurly/webhook/gate.js';
import { PLAIN_ID } from '../../../../../workflows/messages.js';
import {
  BASIC,
  basic,
  flat,
  mac,
  NOW,
  pass,
  recurlySigned,
  refusalOf,
  sealer,
  SECRET,
  UUID,
  xml,
} from '../../verify/samples.js';

const SIGNED = { RECURLY_WEBHOOK_SECRET: SECRET };
const gateWith = (environment) => recurlyGate(parseSettings(environment), sealer);
const body = flat();
const typeOf = (environment, text, headers, peer?) =>
  pass(gateWith(environment), text, headers, peer).notification.type;
const causeOf = (environment, text, headers, peer?) => refusalOf(() => typeOf(environment, text, headers, peer)).cause;

describe("Recurly's signature", () => {
  const header = (value) => ({ 'recurly-signature': value });
  const right = mac(body, NOW, SECRET);

  // From the tests of Recurly's Ruby client (recurly/recurly-client-ruby; MIT, Recurly Inc.).
  it("passes Recurly's published vector", () => {
    const gate = gateWith({
      RECURLY_WEBHOOK_SECRET: '354fab5bd35f5a0d50845ee7e30165244468b13c2c343f104e4e730a59326d9d',
    });
    const vector =
      '{"id":"rjxwmwedwqug","object_type":"account","site_id":"qc326l1hl8k9","event_type":"created","event_time":"2022-09-13T21:18:40Z","account_code":"adfas23zzz14123"}';
    const headers = header('1663103925004,ad24699f3beaa24c9af2cc7ada3ce4c835da0090194241b9d3add83d27f14bc3');
    assert.equal(pass(gate, vector, headers, '', 1663103925004).notification.type, 'account.created');
  });

  it('lets a signed renewal in, reduced', () => {
    const { id, ...rest } = pass(gateWith(SIGNED), body, recurlySigned(body)).notification;
    assert.match(id, /^[\da-f]{32}$/);
    assert.deepEqual(rest, {
      provider: 'recurly',
      type: 'subscription.renewed',
      receivedAt: '2027-03-04T05:06:07.000Z',
      occurredAt: '2027-03-04T05:06:00Z',
      siteId: 'p7n3v5c8d2f6',
      object: { kind: 'subscription', id: 'tq4m8x2k9w1z', uuid: UUID },
      subscriptions: [UUID],
      signed: { at: NOW, body: id },
    });
  });

  for (const [name, value] of Object.entries({
    'among several during a rotation': `${NOW},${mac(body, NOW, 'old')},${right}`,
    'given twice': `${NOW},${right},${right}`,
    'whose whole header is given twice': `${NOW},${right}, ${NOW},${right}`,
    'in upper case': `${NOW},${right.toUpperCase()}`,
    'timed in seconds': `${NOW / 1000},${mac(body, NOW / 1000, SECRET)}`,
  })) {
    it(`takes one ${name}`, () => assert.equal(typeOf(SIGNED, body, header(value)), 'subscription.renewed'));
  }

  it('takes any of several secrets', () => {
    assert.equal(
      typeOf({ RECURLY_WEBHOOK_SECRET: `next, ${SECRET}` }, body, recurlySigned(body)),
      'subscription.renewed',
    );
  });

  for (const [name, value, cause] of [
    ['that is missing', '', 'missing_signature'],
    ['that is too short', `${NOW},${right.slice(2)}`, 'malformed_signature'],
    ['that is too long', `${NOW},${right}00`, 'malformed_signature'],
    ['whose timestamp is no number', `soon,${mac(body, 'soon', SECRET)}`, 'malformed_signature'],
    ['whose timestamp was moved', `${NOW + 1},${right}`, 'wrong_signature'],
    ['of another body', `${NOW},${mac(`${body}\n`, NOW, SECRET)}`, 'wrong_signature'],
    ['that is both old and wrong as wrong', `1000,${mac(body, 1000, 'other')}`, 'wrong_signature'],
    [
      'replayed with a fresh timestamp beside it',
      `1000,${mac(body, 1000, SECRET)}, ${NOW},${right}`,
      'stale_signature',
    ],
  ]) {
    it(`refuses one ${name}`, () => assert.equal(causeOf(SIGNED, body, header(value)), cause));
  }

  it('allows five minutes either way, and no more', () => {
    for (const way of [-1, 1]) {
      assert.ok(typeOf(SIGNED, body, recurlySigned(body, NOW + way * 300_000)));
      assert.equal(causeOf(SIGNED, body, recurlySigned(body, NOW + way * 300_001)), 'stale_signature');
    }
  });

  it('says how old a stale one is, and takes it under a wider tolerance', () => {
    const headers = recurlySigned(body, NOW - 14 * 60_000);
    assert.match(refusalOf(() => typeOf(SIGNED, body, headers)).message, /14 minutes old \(limit 5 minutes\)/);
    assert.ok(typeOf({ ...SIGNED, RECURLY_SIGNATURE_TOLERANCE: '15m' }, body, headers));
  });
});

describe('who gets in as Recurly', () => {
  it('is nobody without credentials, even from an allowed address', () => {
    assert.equal(causeOf({}, body, recurlySigned(body, NOW, '')), 'not_configured');
    assert.equal(causeOf({ RECURLY_ALLOWED_IPS: 'us' }, body, {}, '35.233.168.62'), 'not_configured');
  });

  it('is whoever has the Basic password, colons and all', () => {
    assert.ok(typeOf(BASIC, body, basic()));
    assert.ok(typeOf(BASIC, body, { authorization: basic().authorization.replace('Basic', 'basic') }));
    for (const headers of [{}, basic('hooks:open'), basic('other:open:sesame:é'), { authorization: 'Basic !' }]) {
      assert.equal(causeOf(BASIC, body, headers), 'credentials');
    }
  });

  it('must pass every layer that is configured', () => {
    const all = { ...SIGNED, ...BASIC, RECURLY_ALLOWED_IPS: 'us' };
    const peer = '::ffff:35.233.168.62';
    assert.ok(typeOf(all, body, { ...basic(), ...recurlySigned(body) }, peer));
    assert.equal(causeOf(all, body, { ...basic(), ...recurlySigned(body) }), 'address');
    assert.equal(causeOf(all, body, recurlySigned(body), peer), 'credentials');
    assert.equal(causeOf(all, body, basic(), peer), 'missing_signature');
  });

  it('is judged by X-Forwarded-For only behind a trusted proxy', () => {
    const listed = { ...BASIC, RECURLY_ALLOWED_IPS: 'us' };
    const headers = { ...basic(), 'x-forwarded-for': '35.233.168.62' };
    assert.equal(causeOf(listed, body, headers, '10.0.0.1'), 'address');
    assert.ok(typeOf({ ...listed, BILLHOOK_TRUSTED_PROXIES: '10.0.0.1' }, body, headers, '10.0.0.1'));
  });

  it('sends XML only with Basic auth, and beside a signing secret only where that is allowed', () => {
    assert.ok(typeOf(BASIC, xml(), basic()));
    assert.ok(typeOf({ ...BASIC, ...SIGNED, RECURLY_ALLOW_XML: 'true' }, xml(), basic()));
    assert.equal(causeOf({ ...BASIC, ...SIGNED }, xml(), basic()), 'xml_not_allowed');
    assert.equal(causeOf({ ...SIGNED, RECURLY_ALLOW_XML: 'true' }, xml(), recurlySigned(xml())), 'xml_not_allowed');
  });

  it('cannot dodge the signature by calling JSON XML', () => {
    const both = { ...BASIC, ...SIGNED, RECURLY_ALLOW_XML: 'true' };
    const headers = { ...basic(), 'content-type': 'application/xml' };
    assert.equal(causeOf(both, body, headers), 'missing_signature');
    assert.equal(causeOf(both, `<!-- -->${body}`, headers), 'malformed');
  });

  it('is refused signed JSON that is null, an array or empty', () => {
    for (const text of ['null', '[]', `[${body}]`, '{}', '', ' ', '7']) {
      assert.equal(causeOf(SIGNED, text, recurlySigned(text)), 'malformed', text);
    }
  });
});

describe("a Recurly notification's identity", () => {
  const admit = (text, eventId) => pass(gateWith(BASIC), text, { ...basic(), 'recurly-notification-id': eventId });
  const idOf = (text, eventId) => admit(text, eventId).notification.id;

  it('is its header and a digest of its body', () => {
    assert.match(idOf(body, 'n-1'), /^n-1-[\da-f]{12}$/);
    assert.equal(idOf(body, 'n-1'), idOf(body, 'n-1'));
    assert.notEqual(idOf(body, 'n-1'), idOf(body, 'n-2'));
    assert.notEqual(idOf(body, 'n-1'), idOf(flat({ event_type: 'canceled' }), 'n-1'));
  });

  it('is known to be weak without the header', () => {
    assert.deepEqual([admit(body, 'n-1').hasEventId, admit(body, '').hasEventId], [true, false]);
  });

  it('never shows a header that is long or not plain', () => {
    for (const eventId of ['payer@example.com', 'x'.repeat(128), '**bold** id']) {
      assert.match(idOf(body, eventId), /^[\da-f]{32}-[\da-f]{12}$/);
    }
    assert.match(idOf(body, 'x'.repeat(64)), PLAIN_ID);
  });

  it('rests on one signed time and body, however the headers are written', () => {
    const signature = recurlySigned(body)['recurly-signature'];
    const [first, ...others] = [
      signature,
      signature.toUpperCase(),
      signature.replace(',', ` , ${'0'.repeat(64)},`),
    ].map((header) => pass(gateWith(SIGNED), body, { 'recurly-signature': header }).notification.signed);
    assert.equal(first.at, NOW);
    assert.deepEqual(others, [first, first]);
    assert.equal(causeOf(SIGNED, body, { 'recurly-signature': `0${signature}` }), 'wrong_signature');
  });

  it('hides an account code that is an email', () => {
    const { notification } = admit(flat({ object_type: 'account', account_code: 'payer@example.com' }), 'n-1');
    assert.doesNotMatch(JSON.stringify(notification), /payer|example/);
    assert.equal(sealer.accountCode(notification.account), 'payer@example.com');
  });
});
