import assert from 'node:assert/strict';
import { startRecurlySimulator } from '../../../../../src/dev/fake-providers/recurly/simulator.js';
import { all, sdkFor } from './clients.js';

describe("the Recurly simulator's lists, through the SDK", () => {
  let simulator, site, sdk;
  beforeEach(async () => {
    simulator = await startRecurlySimulator();
    site = simulator.site;
    sdk = sdkFor(simulator);
  });
  afterEach(() => simulator.close());

  const subscribe = (count) => Array.from({ length: count }, (_, n) => site.subscribe({ account: `a${n}` }));
  const ids = (records) => records.map(({ id }) => id);
  const listed = async (params) => ids(await all(sdk.listSubscriptions({ params })));
  const SWEEP = { sort: 'updated_at', order: 'asc' };

  it('gives the newest first, twenty to a page', async () => {
    const made = subscribe(41);
    assert.deepEqual(await listed({}), ids(made).reverse());
    assert.equal(simulator.requests.length, 3);
  });

  it('gives 5,000 subscriptions, hundreds to a second, once each in 25 requests', async () => {
    const made = subscribe(5000);
    assert.deepEqual(await listed({ ...SWEEP, limit: 200 }), ids(made));
    assert.equal(simulator.requests.length, 25);
  });

  it('skips nothing when subscriptions change during a sweep, and shows a changed one again', async () => {
    const made = subscribe(30);
    const seen = [];
    for await (const { id } of sdk.listSubscriptions({ params: { ...SWEEP, limit: 10 } }).each()) {
      if (seen.push(id) === 10) for (const n of [0, 15]) site.cancel(made[n].uuid);
    }
    assert.deepEqual(seen, ids([...made.toSpliced(15, 1), made[0], made[15]]));
  });

  it('includes both ends of a time range', async () => {
    const [, from, to] = [400, 300, 200, 100].map((agoSeconds) => site.subscribe({ account: 'a', agoSeconds }));
    const [beginTime, endTime] = [from, to].map(({ updatedAt }) => new Date(updatedAt * 1000));
    assert.deepEqual(await listed({ ...SWEEP, beginTime, endTime, limit: 1 }), ids([from, to]));
  });

  it('leaves a paused subscription out of every state filter', async () => {
    const [active, paused] = subscribe(2);
    const trial = site.subscribe({ account: 'a', trialSeconds: 600 });
    site.pause(paused.uuid);
    assert.deepEqual(await listed({ state: 'live', limit: 1 }), ids([trial, active]));
    assert.deepEqual(await listed({ state: 'in_trial' }), ids([trial]));
  });

  it('answers 200 ids at once, without those it does not know', async () => {
    const made = subscribe(201);
    const known = ids(made.slice(0, 198));
    assert.deepEqual(await listed({ ids: [...known, 'unknown', `uuid-${made[200].uuid}`] }), known);
    assert.equal(simulator.requests.length, 1);
  });

  it('refuses more than 200 ids, and ids beside another parameter', async () => {
    const made = ids(subscribe(201));
    await assert.rejects(listed({ ids: made }), { type: 'bad_request', message: /at most 200/ });
    await assert.rejects(listed({ ids: [made[0]], limit: 200 }), { type: 'bad_request', message: /combined/ });
  });

  it("shows a debt on the parent's invoice and account, while the subscription stays active", async () => {
    const { id, uuid } = site.subscribe({ account: 'child', billTo: 'parent' });
    site.renew(uuid, { declined: true });
    const [invoice, ...others] = await all(sdk.listSubscriptionInvoices(id, { params: { state: 'past_due' } }));
    assert.deepEqual([invoice.account.code, invoice.transactions[0].status, others], ['parent', 'declined', []]);
    const { state, activeInvoiceId, account } = await sdk.getSubscription(id);
    assert.deepEqual([state, activeInvoiceId, account.billTo], ['active', invoice.id, 'parent']);
    assert.equal((await sdk.getAccount(account.parentAccountId)).hasPastDueInvoice, true);
  });

  it('shows a payment in a sweep of invoices but not in one of subscriptions', async () => {
    site.pay(site.subscribe({ account: 'a', declined: true, agoSeconds: 3600 }).uuid);
    const params = { ...SWEEP, beginTime: new Date(Date.now() - 600_000) };
    assert.deepEqual(await listed(params), []);
    assert.equal((await all(sdk.listInvoices({ params }))).length, 1);
  });

  it('is empty and in production after going live', async () => {
    const [{ id }] = subscribe(1);
    site.goLive();
    const [{ id: siteId, mode }] = await all(sdk.listSites());
    assert.deepEqual([siteId, mode, await listed({}), site.accountCodes()], [site.id, 'production', [], []]);
    await assert.rejects(sdk.getSubscription(id), { type: 'not_found' });
  });
});
