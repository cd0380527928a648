import assert from 'node:assert/strict';
import { MAX_DEPTH, MAX_SUBSCRIPTIONS } from '../../../../../src/providers/verify/limits.js';
import { reduceBody } from '../../../../../src/providers/recurly/webhook/reduce.js';
import { flat, refusalOf, UUID, xml } from '../../verify/samples.js';

const reduce = (body) => reduceBody(Buffer.from(body));
const causeOf = (body) => refusalOf(() => reduce(body)).cause;
const wrapped = (root, content) => JSON.stringify({ [`${root}_notification`]: content });
const invoice = (inner) => reduce(xml('past_due_charge_invoice', `<invoice>${inner}</invoice>`));
const codeOf = (text) =>
  reduce(xml('new_account', `<account><account_code>${text}</account_code></account>`)).accountCode;

describe('a Recurly body', () => {
  it('says the same as flat JSON, wrapped JSON and XML', () => {
    const expected = {
      type: 'subscription.renewed',
      object: { kind: 'subscription', uuid: UUID },
      subscriptions: [UUID],
    };
    assert.deepEqual(reduce(flat({ id: undefined, site_id: undefined, event_time: undefined })), expected);
    assert.deepEqual(reduce(wrapped('renewed_subscription', { subscription: { uuid: UUID } })), expected);
    assert.deepEqual(reduce(xml()), expected);
  });

  it('may begin with a byte-order mark or white space, and end its lines in any way', () => {
    for (const body of [flat(), xml()]) {
      assert.deepEqual(reduce(`\uFEFF\r\n  ${body.replaceAll('\n', '\r\n')}\r\n`), reduce(body));
    }
  });

  it('reads the same with other letter case, padding or spelling of its time', () => {
    const typed = { object_type: 'Subscription ', event_type: 'RENEWED', uuid: ` ${UUID}` };
    assert.deepEqual(reduce(flat({ ...typed, event_time: '2027-03-04 06:06:00+0100' })), reduce(flat()));
    assert.equal(causeOf(flat({ object_type: '' })), 'malformed');
  });

  it('gives a payment its ids, and takes neither for a subscription', () => {
    const { object, subscriptions } = reduce(flat({ object_type: 'payment', event_type: 'failed' }));
    assert.deepEqual([object, subscriptions], [{ kind: 'transaction', id: 'tq4m8x2k9w1z', uuid: UUID }, []]);
  });

  it('never names an invoice by a number whose prefix is unknown', () => {
    for (const object_type of ['invoice', 'charge_invoice', 'credit_invoice', 'dunning_event']) {
      assert.deepEqual(reduce(flat({ object_type, invoice_number: 1023 })).object, {
        kind: 'invoice',
        id: 'tq4m8x2k9w1z',
      });
    }
    assert.deepEqual(invoice('<invoice_number>1023</invoice_number>').object, { kind: 'invoice' });
  });

  it('tells invoice 1023 from IE1023', () => {
    const numberOf = (prefix) => invoice(`${prefix}<invoice_number type="integer">1023</invoice_number>`).object.number;
    assert.equal(numberOf('<invoice_number_prefix/>'), '1023');
    assert.equal(numberOf('<invoice_number_prefix nil="true"/>'), '1023');
    assert.equal(numberOf('<invoice_number_prefix>IE</invoice_number_prefix>'), 'IE1023');
    const body = wrapped('closed_invoice', { invoice: { invoice_number_prefix: 'IE', invoice_number: 1023 } });
    assert.equal(reduce(body).object.number, 'IE1023');
  });

  it('names several subscriptions of an invoice, once each, or none', () => {
    const list = (...ids) =>
      `<subscription_ids type="array">${ids.map((id) => `<subscription_id>${id}</subscription_id>`).join('')}</subscription_ids>`;
    assert.deepEqual(invoice(`<subscription_id>b</subscription_id>${list('a', 'b', 'a')}`).subscriptions, ['b', 'a']);
    assert.deepEqual(invoice(list()).subscriptions, []);
    assert.deepEqual(invoice(list('<subscription_id>a</subscription_id>', '<id>b</id>')).subscriptions, ['a', 'b']);
    const deeper = { invoice: { subscription_ids: ['a', ['b'], { subscription_id: 'c' }, null] } };
    assert.deepEqual(reduce(wrapped('new_invoice', deeper)).subscriptions, ['a', 'b', 'c']);
    const many = Array.from({ length: MAX_SUBSCRIPTIONS + 1 }, (_, index) => `s${index}`);
    assert.deepEqual(invoice(list(...many)).subscriptions, many.slice(0, -1));
  });

  it('means null by any nil, even with text inside', () => {
    for (const nil of ['nil="nil"', 'nil="true"', `type="string" nil='true'`]) {
      assert.deepEqual(invoice(`<subscription_id ${nil}>left</subscription_id>`).subscriptions, []);
    }
    assert.deepEqual(invoice('<subscription_id nil="false">kept</subscription_id>').subscriptions, ['kept']);
  });

  it('needs no add-ons element, and may have fields never seen before', () => {
    const body = (inner) => xml('renewed_subscription', `<subscription><uuid>${UUID}</uuid>${inner}</subscription>`);
    assert.deepEqual(reduce(body('<subscription_add_ons type="array"/><mood tone="1"><a/></mood>')), reduce(body('')));
    assert.deepEqual(reduce(flat({ mood: { tone: [1] } })), reduce(flat()));
  });

  it('keeps a code or uuid that looks like a number as it was written', () => {
    for (const text of ['007', '1e5', '0x1F', '1.50', 'true', '12345678901234567890123456789012']) {
      assert.equal(codeOf(text), text);
      assert.equal(
        reduce(xml('new_subscription', `<subscription><uuid>${text}</uuid></subscription>`)).object.uuid,
        text,
      );
    }
    assert.equal(reduce(wrapped('new_account', { account: { account_code: 1 } })).accountCode, '1');
    assert.equal(
      reduce('{"object_type":"account","account_code":12345678901234567890}').accountCode,
      '12345678901234567890',
    );
  });

  it('has the references in an account code decoded, once', () => {
    assert.equal(codeOf('&lt;&gt;&amp;&quot;&apos;&#233;&#x1F600;&amp;lt;'), `<>&"'é😀&lt;`);
    assert.equal(codeOf('<![CDATA[a&amp;b]]>'), 'a&amp;b');
  });

  it('loses an account code that could not be stored', () => {
    assert.equal(codeOf('é'.repeat(255)), 'é'.repeat(255));
    for (const text of ['é'.repeat(256), 'a&#0;b', '&#xD800;', '']) assert.equal(codeOf(text), undefined);
  });

  it('passes on no id, type or time that is not plainly one', () => {
    const body = flat({
      id: 'x'.repeat(129),
      uuid: 'payer@example.com',
      site_id: '<b>',
      event_type: 'a b',
      event_time: 'today',
    });
    assert.deepEqual(reduce(body), { type: 'unknown', object: { kind: 'subscription' }, subscriptions: [] });
    assert.equal(reduce(flat({ event_type: 'x'.repeat(100) })).type, 'unknown');
    for (const event_time of ['2027-02-30T00:00:00Z', '0000-01-01T00:00:00Z', '9999-12-31T23:59:59-05:00', 1]) {
      assert.equal(reduce(flat({ event_time })).occurredAt, undefined);
    }
    assert.equal(reduce(flat({ event_time: '2027-03-04T01:00:00+02:00' })).occurredAt, '2027-03-03T23:00:00Z');
  });

  it('is about a transaction when a payment is voided', () => {
    const inner = '<transaction><id>t1</id><subscription_id>s1</subscription_id></transaction>';
    assert.deepEqual(reduce(xml('void_payment', inner)), {
      type: 'payment.voided',
      object: { kind: 'transaction', uuid: 't1' },
      subscriptions: ['s1'],
    });
  });

  it('is about a subscription when an "account" is reactivated', () => {
    const { type, object } = reduce(xml('reactivated_account'));
    assert.deepEqual([type, object], ['subscription.reactivated', { kind: 'subscription', uuid: UUID }]);
  });

  it('needs no look-up for usage, though it names the subscription', () => {
    const { object, subscriptions } = reduce(flat({ object_type: 'usage', subscription_uuid: 's1' }));
    assert.deepEqual([object, subscriptions], [undefined, ['s1']]);
  });

  it('is accepted under a type never seen before', () => {
    assert.equal(reduce(flat({ event_type: 'gifted.twice' })).object.kind, 'subscription');
    assert.equal(reduce(flat({ object_type: 'constructor', event_type: 'built' })).type, 'constructor.built');
  });

  for (const [root, type, kind] of [
    ['gifted_subscription', 'subscription.gifted', 'subscription'],
    ['disputed_charge_invoice', 'charge_invoice.disputed', 'invoice'],
    ['new_external_invoice', 'external_invoice.created', undefined],
    ['loyalty_earned', 'loyalty_earned', undefined],
    ['mandate_inactive', 'subscription.mandate.inactive', 'subscription'],
    ['open_credit_invoice', 'credit_invoice.opened', 'invoice'],
    ['new_usage', 'usage.created', undefined],
    ['redacted_account', 'account.redacted', undefined],
    ['resend_gift_card_email', 'gift_card.resend_email', undefined],
    ['pause_schedule_changed_external_subscription', 'external_subscription.pause_schedule_changed', undefined],
    ['renewal_failure_external_subscription', 'external_subscription.failed_renewal', undefined],
  ]) {
    it(`is ${type} under the root ${root}_notification`, () => {
      for (const reduced of [reduce(xml(root, '')), reduce(wrapped(root, {}))]) {
        assert.deepEqual([reduced.type, reduced.object], [type, kind && { kind }]);
      }
    });
  }

  it('tells the reminders of a renewal apart', () => {
    const typeOf = (name) => reduce(xml('prerenewal', `<notification_type>${name}</notification_type>`)).type;
    assert.equal(typeOf('prerenewal'), 'subscription.renewal.scheduled');
    assert.equal(typeOf('cc_will_expire'), 'subscription.renewal.cc_will_expire');
  });

  it('is refused with a DOCTYPE or entities', () => {
    assert.equal(causeOf('<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a>&d;</a>'), 'doctype');
    assert.equal(causeOf('<!doctype a><a/>'), 'doctype');
    assert.equal(causeOf(xml('new_account', '<note>&mine;</note>')), 'doctype');
  });

  it('may nest to the same depth in XML and JSON, and no deeper', () => {
    const asXml = (depth) => `${'<a>'.repeat(depth - 1)}<a/>${'</a>'.repeat(depth - 1)}`;
    const asJson = (depth) => `${'{"a":'.repeat(depth)}"\\"[[{{"${'}'.repeat(depth)}`;
    for (const nest of [asXml, asJson]) {
      assert.equal(reduce(nest(MAX_DEPTH)).type, 'a');
      assert.equal(causeOf(nest(MAX_DEPTH + 1)), 'too_deep');
      assert.equal(causeOf(nest(100_000)), 'too_deep');
    }
  });

  it("is refused when it is cut short, doubled, not UTF-8 or not Recurly's", () => {
    const cut = [xml().replace(/<\/renewed.*/, ''), flat().slice(0, -1)];
    const doubled = ['<a/><a/>', '<a/><b/>', flat() + flat()];
    const others = [Buffer.from(flat({ note: 'é' }), 'latin1'), '<a>&#x110000;</a>', '{"id":"evt_1","data":{}}'];
    for (const body of [...cut, ...doubled, ...others]) assert.equal(causeOf(body), 'malformed', String(body));
  });
});

describe('a redaction', () => {
  const redacts = (body) => reduceBody(Buffer.from(body)).redactsPerson;
  const flat = (event_type, data_type) =>
    JSON.stringify({ object_type: 'account', event_type, account_code: 'a', data_type });
  const xml = (type) =>
    `<redacted_account_notification><account><account_code>a</account_code></account><data_retention><data_type>${type}</data_type></data_retention></redacted_account_notification>`;

  it('is of the person only where it says pii', () => {
    assert.deepEqual([flat('redacted', 'pii'), xml('PII')].map(redacts), [true, true]);
    for (const body of [
      flat('redacted', 'payment_method'),
      flat('redacted'),
      flat('updated', 'pii'),
      xml('payment_method'),
    ])
      assert.equal(redacts(body), undefined);
  });
});
