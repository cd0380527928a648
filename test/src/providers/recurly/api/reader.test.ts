import assert from 'node:assert/strict';
import { createBudget } from '../../../../../src/providers/recurly/api/budget.js';
import { createReaders } from '../../../../../src/providers/recurly/api/reader.js';
import { buildSnapshot } from '../../../../../src/providers/recurly/snapshot.js';
import { evaluate } from '../../../../../src/billing/evaluate.js';
import { readInstallation } from '../../../../../src/store/installation.js';
import { createRandom } from '../../../../../src/dev/fake-providers/random.js';
import { liveOneStep } from '../../../../../src/dev/fake-providers/recurly/live-one-step.js';
import { startRecurlySimulator } from '../../../../../src/dev/fake-providers/recurly/simulator.js';
import { until } from '../../../../../src/dev/fake-providers/until.js';
import { freshStore } from '../../../../support/store.js';
import { policy } from '../../../billing/samples.js';

describe('reading Recurly through its SDK', () => {
  const { signal } = new AbortController();
  let store, simulator, site, reader;

  before(async () => {
    store = await freshStore();
    simulator = await startRecurlySimulator({ allowance: 1_000_000 });
    site = simulator.site;
    const access = { apiKey: simulator.apiKey, region: 'eu', url: simulator.url };
    reader = createReaders(access, createBudget(store.db, 0.5), 'notification', signal)(signal);
    await reader.site();
  });
  beforeEach(() => (simulator.requests.length = 0));
  afterEach(() => simulator.intercept(undefined));
  after(() => simulator.close());

  const statusOf = async ({ id }) =>
    evaluate((await buildSnapshot(store, reader, await reader.subscription({ id }))).snapshot, policy).status;

  it('reads 450 subscriptions and their invoices in a handful of requests', async () => {
    const many = Array.from({ length: 450 }, (_, n) => site.subscribe({ account: `many-${n}` }));
    assert.deepEqual(new Set(await Promise.all(many.map(statusOf))), new Set(['active']));
    assert.ok(simulator.requests.length <= 8, `${simulator.requests.length} requests`);
  });

  it('never answers a caller from a request that began before it asked', async () => {
    const { id, uuid } = site.subscribe({ account: 'late' });
    let release;
    simulator.intercept(() => (release ? undefined : { hold: new Promise((resolve) => (release = resolve)) }));
    const early = reader.subscription({ id });
    await until('the request is held', () => simulator.requests.length === 1);
    site.cancel(uuid);
    const late = await reader.subscription({ id });
    release();
    assert.deepEqual([(await early).value.state, late.value.state], ['active', 'canceled']);
    assert.ok((await early).at < late.at);
  });

  it("falls back to the uuid where a notification's id finds nothing", async () => {
    const { uuid } = site.subscribe({ account: 'fallback' });
    assert.equal((await reader.subscription({ id: 'nosuchid', uuid })).value.uuid, uuid);
    assert.equal(await reader.subscription({ id: 'nosuchid', uuid: 'nosuchuuid' }), null);
  });

  it('spends no permit on a caller that has waited past its limit', async () => {
    const budget = createBudget(store.db, 0.5);
    const take = budget.queue('notification');
    await budget.recordResponse({ pauseMs: 300 });
    const [limited, unlimited] = await Promise.allSettled([take(signal, 100), take(signal)]);
    assert.deepEqual([limited.reason.code, unlimited.status], ['over_budget', 'fulfilled']);
  });

  it('tells a caller that has waited through a pause in vain to stay away at least as long', async () => {
    const budget = createBudget(store.db, 0.5);
    await budget.recordResponse({ pauseMs: 60_000 });
    const { code, retryInMs } = await budget
      .queue('notification')(signal, 100)
      .catch((error) => error);
    // The later tests share the budget, and must not wait for this pause.
    store = await freshStore();
    assert.equal(code, 'over_budget');
    assert.ok(retryInMs >= 100 && retryInMs <= 200, `${retryInMs} ms`);
  });

  it("records the key's health as it changes", async () => {
    simulator.intercept(() => ({ status: 403 }));
    await assert.rejects(reader.site());
    assert.equal((await readInstallation(store.db)).keyHealth, 'refused');
    simulator.intercept(undefined);
    await reader.site();
    assert.equal((await readInstallation(store.db)).keyHealth, 'ok');
  });

  it('finds a past-due invoice that no webhook told of, behind a paid upgrade', async () => {
    const subscription = site.subscribe({ account: 'hidden', billTo: 'hidden-parent' });
    site.renew(subscription.uuid, { declined: true });
    site.change(subscription.uuid, { quantity: 5 });
    assert.equal(await statusOf(subscription), 'past_due');
  });

  it('finds the paid renewal that cleared an old debt, though no webhook told of it', async () => {
    const subscription = site.subscribe({ account: 'cleared' });
    site.renew(subscription.uuid, { declined: true });
    assert.equal(await statusOf(subscription), 'past_due');
    site.renew(subscription.uuid);
    site.change(subscription.uuid, { quantity: 5 });
    assert.equal(await statusOf(subscription), 'active');
  });

  it('agrees with the simulator at every step of random lives', async () => {
    const random = createRandom(11);
    const lives = Array.from({ length: 60 }, (_, n) =>
      site.subscribe({ account: `life-${n}`, trialSeconds: n % 5 ? 0 : 86_400, manual: n % 7 === 0 }),
    );
    for (let step = 0; step < 12; step++) {
      for (const { uuid } of lives) liveOneStep(site, uuid, random);
      assert.deepEqual(
        await Promise.all(lives.map(statusOf)),
        lives.map(({ account }) => site.truth(account.code).subscriptions[0].status),
      );
    }
  });

  // Last, since the pause after a 429 would hold up the next test.
  for (const [fault, code] of [
    [{ status: 500 }, 'recurly_error'],
    [{ status: 502 }, 'recurly_error'],
    [{ cutOff: true }, 'recurly_unreachable'],
    [{ status: 401 }, 'key_refused'],
    [{ status: 429, resetInSeconds: 1 }, 'rate_limited'],
  ]) {
    it(`takes ${JSON.stringify(fault)} for a temporary failure`, async () => {
      simulator.intercept(() => fault);
      await assert.rejects(reader.subscription({ id: 'any' }), (error) => error.code === code && !error.permanent);
    });
  }
});
