import assert from 'node:assert/strict';
import { createRandom } from '../../../../../src/dev/fake-providers/random.js';
import { Books } from '../../../../../src/dev/fake-providers/recurly/books.js';
import * as listings from '../../../../../src/dev/fake-providers/recurly/listings.js';
import { liveOneStep } from '../../../../../src/dev/fake-providers/recurly/live-one-step.js';
import { parametersOf } from '../../../../../src/dev/fake-providers/recurly/paging.js';
import { PERSONAL_DATA, startRecurlySimulator } from '../../../../../src/dev/fake-providers/recurly/simulator.js';
import { get } from './clients.js';
import { loadOpenApi } from './openapi.js';

const LISTS = {
  '/sites': listings.siteListing(new Books()),
  '/accounts': listings.accountListing,
  '/accounts/{account_id}/subscriptions': listings.subscriptionListing,
  '/subscriptions': listings.subscriptionListing,
  '/subscriptions/{subscription_id}/invoices': listings.invoiceListing,
  '/invoices': listings.invoiceListing,
  '/invoices/{invoice_id}/line_items': listings.lineItemListing,
  '/transactions': listings.transactionListing,
};
const SINGLES = ['account', 'subscription', 'invoice', 'transaction', 'dunning_campaign'].map(
  (kind) => `/${kind}s/{${kind}_id}`,
);
const ORDERS = [
  {},
  { trialSeconds: 3600 },
  { startsInSeconds: 3600 },
  { manual: true },
  { declined: true, invoicePrefix: 'IE' },
  { autoRenew: false, agoSeconds: 3600 },
  { billTo: 'parent', quantity: 3, addOns: [{ code: 'sso', quantity: 2 }] },
];

describe("the Recurly simulator's routes, against Recurly's OpenAPI file", () => {
  let simulator, openApi;

  before(async () => {
    openApi = loadOpenApi();
    simulator = await startRecurlySimulator();
    const { site } = simulator;
    const random = createRandom(1);
    for (let n = 0; n < 56; n++) {
      const { uuid } = site.subscribe({ account: `a${n}`, ...ORDERS[n % ORDERS.length] });
      for (let step = 0; step < n / 7 - 1; step++) liveOneStep(site, uuid, random);
    }
    site.subscribeTogether({ account: 'someone@example.com', plans: ['pro', 'support'] });
    const children = ['small', 'large'].map((account) => site.subscribe({ account, billTo: 'parent' }).uuid);
    site.renewTogether(children, { declined: true });
    site.subscribe({ account: 'irish', invoicePrefix: 'IE', invoiceNumber: 1001 });
    site.pause(site.subscribe({ account: 'resting' }).uuid);
    site.retryByDirectDebit(site.subscribe({ account: 'debited', declined: true }).uuid);
    site.charge('a0');
    site.closeAccount('a0');
    site.subscribe({ account: 'brazilian', paysBy: 'boleto' });
    site.voidPayment(site.subscribe({ account: 'voided' }).uuid);
    const indian = site.subscribe({ account: 'indian', paysBy: 'upi_autopay', currency: 'INR', declined: true });
    site.payPart(indian.uuid);
    site.payPart(indian.uuid, { by: 'credit' });
    site.failPayment(indian.uuid);
    site.scheduleChange(indian.uuid, { addOns: [{ code: 'sso', quantity: 2 }] });
    site.declineSignup();
    site.subscribe({ account: 'long', addOns: Array.from({ length: 24 }, (_, n) => ({ code: `a${n}`, quantity: 1 })) });
    site.useLegacyInvoices();
    const { uuid } = site.subscribe({ account: 'legacy' });
    site.change(uuid, { plan: 'max' });
    site.refund(uuid);
  });
  after(() => simulator.close());

  async function checked(route, path, expectedStatus = 200, apiKey?) {
    const { status, body } = await get(simulator, path, apiKey);
    assert.equal(status, expectedStatus, path);
    assert.deepEqual(openApi.problems(route, status, body), [], path);
    return body;
  }
  const everything = async (route) => {
    const records = [];
    for (let path = `${route}?limit=50`; path;) {
      const page = await checked(route, path);
      records.push(...page.data);
      path = page.next;
    }
    return records;
  };

  it('lists subscriptions and invoices in every state, all in the declared shape', async () => {
    const states = async (route) => [...new Set((await everything(route)).map(({ state }) => state))].sort();
    assert.deepEqual(await states('/subscriptions'), ['active', 'canceled', 'expired', 'future', 'paused']);
    assert.deepEqual(await states('/invoices'), ['closed', 'failed', 'paid', 'past_due', 'pending', 'processing']);
    assert.equal((await everything('/sites'))[0].mode, 'sandbox');
  });

  for (const [kind, prefix, key] of [
    ['account', 'code-', 'code'],
    ['subscription', 'uuid-', 'uuid'],
    ['invoice', 'number-', 'number'],
    ['transaction', 'uuid-', 'uuid'],
  ]) {
    it(`finds each ${kind} by its short id and by ${prefix}`, async () => {
      const records = await everything(`/${kind}s`);
      assert.ok(records.length > 50);
      for (const record of records) {
        assert.equal(record.object, kind);
        for (const id of [record.id, prefix + encodeURIComponent(record[key])]) {
          assert.deepEqual(await checked(`/${kind}s/{${kind}_id}`, `/${kind}s/${id}`), record);
        }
      }
    });
  }

  it('lists each subscription under its account, and its invoices under it', async () => {
    for (const { id, account } of await everything('/subscriptions')) {
      const owned = await checked('/accounts/{account_id}/subscriptions', `/accounts/${account.id}/subscriptions`);
      assert.ok(owned.data.some((subscription) => subscription.id === id));
      const billed = await checked('/subscriptions/{subscription_id}/invoices', `/subscriptions/${id}/invoices`);
      assert.ok(billed.data.every((invoice) => invoice.subscription_ids.includes(id)));
      assert.deepEqual([account.first_name, account.last_name, account.email], Object.values(PERSONAL_DATA));
    }
  });

  it("lists the line items that an invoice has no room for, and shows the invoice's dunning campaign", async () => {
    const invoice = (await everything('/invoices')).find((each) => each.has_more_line_items);
    const lines = await checked('/invoices/{invoice_id}/line_items', `/invoices/${invoice.id}/line_items?limit=200`);
    assert.deepEqual([invoice.line_items.length, lines.data.length], [20, 25]);
    const path = `/dunning_campaigns/${invoice.dunning_campaign_id}`;
    assert.equal(
      (await checked('/dunning_campaigns/{dunning_campaign_id}', path)).dunning_cycles[0].fail_invoice,
      true,
    );
  });

  it("shows App Management's subscriptions and products in the declared shape, and each way to lack it", async () => {
    const { appStores } = simulator.site;
    appStores.setPlan('unassigned', null);
    appStores.subscribe({ account: null, product: 'unassigned', test: true, trialSeconds: 3600 });
    for (const store of ['apple', 'google']) {
      const subscribe = () => appStores.subscribe({ account: 'a1', store }).uuid;
      for (const step of appStores.legalSteps(subscribe())) appStores.take(step, subscribe());
    }
    const listed = await everything('/external_subscriptions');
    const states = [...new Set(listed.map(({ state }) => state))].sort();
    assert.deepEqual(states, ['active', 'canceled', 'expired', 'past_due', 'paused', 'revoked', 'voided']);
    const one = '/external_subscriptions/{external_subscription_id}';
    for (const record of listed) {
      for (const id of [record.id, `uuid-${record.uuid}`])
        assert.deepEqual(await checked(one, `/external_subscriptions/${id}`), record);
    }
    const owned = await checked(
      '/accounts/{account_id}/external_subscriptions',
      '/accounts/code-a1/external_subscriptions?limit=50',
    );
    assert.equal(owned.data.length, listed.length - 1);
    assert.deepEqual(
      (await everything('/external_products')).map(({ plan }) => plan?.code),
      ['pro', undefined],
    );

    for (const refusesWith of [403, 404, 422]) {
      appStores.configure({ refusesWith });
      await checked('/external_subscriptions', '/external_subscriptions', refusesWith);
      await checked(one, `/external_subscriptions/${listed[0].id}`, refusesWith);
    }
  });

  it('answers errors in the declared shape on every route', async () => {
    for (const route of [...Object.keys(LISTS), ...SINGLES]) {
      const path = route.replace(/{.*}/, 'unknown');
      assert.equal((await checked(route, path, 401, 'wrong')).error.type, 'invalid_api_key');
      if (path !== route) assert.equal((await checked(route, path, 404)).error.type, 'not_found');
      else assert.equal((await checked(route, `${path}?limit=201`, 400)).error.type, 'bad_request');
    }
  });

  it('accepts only declared query parameters and values, apart from the cursor in its own next paths', () => {
    for (const [route, listing] of Object.entries(LISTS)) {
      const declared = openApi.parameters(route);
      assert.deepEqual(
        parametersOf(listing).filter((name) => !declared.has(name)),
        ['cursor'],
        route,
      );
      if (listing.states) assert.deepEqual(Object.keys(listing.states).sort(), declared.get('state').sort(), route);
    }
  });

  for (const query of [
    'colour=red',
    'state=paused',
    'state=constructor',
    'order=up',
    'limit=0',
    'begin_time=5',
    'cursor=x',
  ]) {
    it(`refuses ${query} and names the parameter`, async () => {
      const { error } = await checked('/subscriptions', `/subscriptions?${query}`, 400);
      assert.deepEqual(error.params, [{ param: query.split('=')[0] }]);
    });
  }

  it('would notice a wrong state, type or time, and an undeclared property at any depth', async () => {
    const [good] = await everything('/subscriptions');
    const problems = (changes) => openApi.problems('/subscriptions', 200, { data: [{ ...good, ...changes }] }).join();
    assert.equal(problems({}), '');
    assert.match(problems({ state: 'past_due' }), /state must be equal to one of/);
    assert.match(problems({ quantity: '1' }), /quantity must be integer/);
    assert.match(problems({ updated_at: 'today' }), /updated_at must match format/);
    assert.match(problems({ pastDue: null }), /additional properties/);
    assert.match(problems({ account: { ...good.account, state: 'active' } }), /account must NOT have additional/);
    assert.match(openApi.problems('/accounts/{account_id}', 200, { balance: 1 }).join(), /additional properties/);
    assert.match(openApi.problems('/subscriptions', 404, { type: 'not_found' }).join(), /must be object/);
  });
});
