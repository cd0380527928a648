/** Reads the XML fixtures of recurly/recurly-client-ruby (branch v2; MIT, Recurly Inc.) from RECURLY_XML_FIXTURES. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSettings } from '../../../../../src/server/config/index.js';
import { recurlyGate } from '../../../../../src/providers/recurly/webhook/gate.js';
import { BASIC, basic, pass, sealer } from '../../verify/samples.js';

/** Each file's name, less `-notification` and `.xml`, with its type; grouped by what must be looked up. */
const TYPES = {
  subscription: {
    'canceled-subscription': 'subscription.canceled',
    'expired-subscription': 'subscription.expired',
    'low-balance-gift-card': 'subscription.low_balance',
    'new-subscription': 'subscription.created',
    'paused-subscription-renewal': 'subscription.renewal.skipped',
    prerenewal: 'subscription.renewal.scheduled',
    'reactivated-account': 'subscription.reactivated',
    'renewed-subscription': 'subscription.renewed',
    'scheduled-subscription-pause': 'subscription.pause.scheduled',
    'scheduled-subscription-update': 'subscription.pending_change.scheduled',
    'subscription-pause-canceled': 'subscription.pause.canceled',
    'subscription-pause-modified': 'subscription.pause.modified',
    'subscription-paused': 'subscription.paused',
    'subscription-resumed': 'subscription.resumed',
    'updated-subscription': 'subscription.updated',
  },
  transaction: {
    'failed-payment': 'payment.failed',
    'fraud-info-updated': 'fraud_info.updated',
    'processing-payment': 'payment.processing',
    'scheduled-payment': 'payment.scheduled',
    'successful-payment': 'payment.succeeded',
    'successful-payment-manual': 'payment.succeeded',
    'successful-refund': 'payment.refunded',
    'transaction-authorized': 'payment.authorized',
    'transaction-status-updated': 'payment.transaction_status_updated',
    'void-payment': 'payment.voided',
  },
  invoice: {
    'closed-credit-invoice': 'credit_invoice.closed',
    'closed-invoice': 'invoice.closed',
    'closed-invoice-manual': 'invoice.closed',
    'failed-charge-invoice': 'charge_invoice.failed',
    'new-charge-invoice': 'charge_invoice.created',
    'new-credit-invoice': 'credit_invoice.created',
    'new-dunning-event': 'dunning_event.created',
    'new-invoice': 'invoice.created',
    'new-invoice-manual': 'invoice.created',
    'paid-charge-invoice': 'charge_invoice.paid',
    'past-due-charge-invoice': 'charge_invoice.past_due',
    'past-due-invoice': 'invoice.past_due',
    'past-due-invoice-manual': 'invoice.past_due',
    'processing-charge-invoice': 'charge_invoice.processing',
    'processing-credit-invoice': 'credit_invoice.processing',
    'processing-invoice': 'invoice.processing',
    'reopened-charge-invoice': 'charge_invoice.reopened',
    'reopened-credit-invoice': 'credit_invoice.reopened',
    'updated-invoice': 'invoice.updated',
    'voided-credit-invoice': 'credit_invoice.voided',
  },
  nothing: {
    'billing-info-update-failed': 'billing_info.update_failed',
    'billing-info-updated': 'billing_info.updated',
    'canceled-account': 'account.closed',
    'canceled-gift-card': 'gift_card.canceled',
    'deactivated-item': 'item.deactivated',
    'deleted-shipping-address': 'shipping_address.deleted',
    'new-account': 'account.created',
    'new-credit-payment': 'credit_payment.created',
    'new-item': 'item.created',
    'new-shipping-address': 'shipping_address.created',
    'purchased-gift-card': 'gift_card.purchased',
    'reactivated-item': 'item.reactivated',
    'redeemed-gift-card': 'gift_card.redeemed',
    'regenerated-gift-card': 'gift_card.regenerated',
    unknown: 'unknown',
    'updated-account': 'account.updated',
    'updated-balance-gift-card': 'gift_card.balance_updated',
    'updated-gift-card': 'gift_card.updated',
    'updated-item': 'item.updated',
    'updated-shipping-address': 'shipping_address.updated',
    'voided-credit-payment': 'credit_payment.voided',
  },
};

const fileOf = (name: string) => `${name.replace(/(-manual)?$/, '-notification$1')}.xml`;

/** The ids by plain text search, which shares nothing with the parser. */
function idsIn(text: string, kind: string) {
  const after = (parent, element) => new RegExp(`<${parent}>.*?<${element}(?: [^>]*)?>([^<]*)<`, 's').exec(text)?.[1];
  const uuid = after('subscription', 'uuid');
  const listed = [...text.matchAll(/<subscription_id>(\w+)</g)].map((match) => match[1]);
  const objects = {
    subscription: { kind, uuid },
    transaction: { kind, uuid: after('transaction', 'id') },
    invoice: { kind, number: `${after('invoice', 'invoice_number_prefix')}${after('invoice', 'invoice_number')}` },
  };
  return {
    object: objects[kind],
    subscriptions: [...new Set([uuid, ...listed].filter(Boolean))].sort(),
    account: after('account', 'account_code'),
  };
}

describe("Recurly's own XML fixtures", () => {
  const folder = process.env.RECURLY_XML_FIXTURES;
  const gate = recurlyGate(parseSettings(BASIC), sealer);

  before(() => assert.ok(folder, 'Set RECURLY_XML_FIXTURES to the folder of the XML notification fixtures.'));

  it('are all 66 accounted for', () => {
    const expected = Object.values(TYPES).flatMap((group) => Object.keys(group).map(fileOf));
    assert.equal(expected.length, 66);
    assert.deepEqual(readdirSync(folder).sort(), expected.sort());
  });

  for (const [kind, group] of Object.entries(TYPES)) {
    for (const [name, type] of Object.entries(group)) {
      it(`reduce ${fileOf(name)} to ${type} and its ids`, () => {
        const body = readFileSync(join(folder, fileOf(name)));
        const { notification } = pass(gate, body, basic());
        const { object, subscriptions, account } = notification;
        assert.equal(notification.type, type);
        assert.deepEqual(
          { object, subscriptions: subscriptions.toSorted(), account: account && sealer.accountCode(account) },
          idsIn(body.toString(), kind),
        );
        assert.doesNotMatch(JSON.stringify(notification), /@/);
      });
    }
  }
});
