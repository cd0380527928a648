import assert from 'node:assert/strict';
import { sql } from 'drizzle-orm';
import { createRandom, pick } from '../../../../../src/dev/fake-providers/random.js';
import { distortions } from '../../../../../src/dev/fake-providers/recurly/distortions.js';
import { liveOneStep } from '../../../../../src/dev/fake-providers/recurly/live-one-step.js';
import { PERSONAL_DATA, startRecurlySimulator } from '../../../../../src/dev/fake-providers/recurly/simulator.js';
import { checkSite } from '../../../../../src/providers/recurly/site-check/index.js';
import { MAX_REQUESTS } from '../../../../../src/providers/recurly/site-check/report.js';
import { reduceBody } from '../../../../../src/providers/recurly/webhook/reduce.js';
import { randomSecrets } from '../../../../../src/server/config/secrets.js';
import { updateInstallation } from '../../../../../src/store/installation.js';
import { accounts, budget, notifications, subscriptions, timeline } from '../../../../../src/store/schema.js';
import { useActivities } from '../../../../support/activities.js';
import { serveApi } from '../../../../support/api.js';
import { scratchFolder } from '../../../../support/scratch.js';
import { apiSettings, run } from '../../../cli/in-process.js';

const [HOUR, DAY] = [3600, 86_400];
const now = () => Math.floor(Date.now() / 1000);
const withOutcome = ({ checks }, outcome) => checks.filter((each) => each.outcome === outcome).map(({ id }) => id);
const broken = (report) => withOutcome(report, 'broken');
const row = ({ checks }, id) => checks.find((each) => each.id === id);

/** Gives the site a case of each part of each assumption. The last change was a day ago. */
function liveEveryCase(site, { inApps = true } = {}) {
  const goTo = (daysAgo) => (site.setClock(now() - daysAgo * DAY), site.tick());
  goTo(45);
  site.setDunning({ days: 10 });
  const [payer, debtor, leaver, dunned] = ['payer', 'debtor', 'leaver', 'dunned'].map(
    (name) => site.subscribe({ account: `customer-${name}` }).uuid,
  );
  site.subscribe({ account: 'customer-child', billTo: 'customer-parent' });
  site.cancel(leaver);
  site.schedulePause(site.subscribe({ account: 'customer-paused' }).uuid);
  if (inApps) {
    site.appStores.subscribe({ account: 'customer-phone' });
    site.appStores.take('cancel', site.appStores.subscribe({ account: 'customer-tablet', store: 'google' }).uuid);
  }
  site.account('customer-debtor').cardFails = site.account('customer-dunned').cardFails = true;
  goTo(14);
  site.payPart(dunned, { by: 'credit' });
  goTo(2);
  site.failDunning(dunned);
  site.cancel(site.subscribe({ account: 'customer-canceled' }).uuid);
  site.change(site.subscribe({ account: 'customer-grown', agoSeconds: DAY }).uuid, { quantity: 2 });
  for (const account of ['customer-future', 'customer-closed']) site.subscribe({ account, startsInSeconds: 9 * DAY });
  site.closeAccount('customer-closed');
  if (inApps) {
    site.appStores.subscribe({ account: 'customer-watch' });
    for (const step of ['fail', 'failWithGrace'])
      site.appStores.take(step, site.appStores.subscribe({ account: `customer-${step}` }).uuid);
  }
  goTo(1);
  return { payer, debtor };
}

describe('checking a Recurly site', () => {
  const worker = useActivities();
  const accessTo = ({ url, apiKey }) => ({ url, apiKey, region: 'us' });
  const check = (options = {}) =>
    checkSite({ access: accessTo(worker.simulator), share: 0.5, marginMs: 100, store: worker.store, ...options });

  async function storeWebhooks(sent = worker.site.takeNotifications()) {
    const rows = sent.map(({ id, type, body }) => {
      const notification = { provider: 'recurly', id, ...reduceBody(Buffer.from(body)) };
      return { id, provider: 'recurly', type, notification, receivedAt: new Date(), state: 'done' };
    });
    await worker.db.insert(notifications).values(rows);
  }

  async function install() {
    await worker.runImport();
    await updateInstallation(worker.db, { importedAt: new Date() });
    await storeWebhooks();
  }

  it('confirms all that a healthy site can show, and changes nothing', async () => {
    liveEveryCase(worker.site);
    await install();
    const dump = () =>
      Promise.all([accounts, subscriptions, timeline, notifications].map((it) => worker.db.select().from(it)));
    const before = await dump();
    worker.simulator.requests.length = 0;
    const report = await check();
    assert.deepEqual([broken(report), withOutcome(report, 'not_seen')], [[], ['noAppManagement']]);
    assert.equal(withOutcome(report, 'confirmed').length, Object.keys(distortions).length + 2);
    assert.deepEqual(report.guesses, [{ what: 'failed by dunning, so still owed', count: 1 }]);
    assert.deepEqual(report.unknownValues, []);
    assert.equal(report.requests, worker.simulator.requests.length);
    assert.deepEqual(await dump(), before);
  });

  it('confirms nothing on an empty site, except how it answers about app stores', async () => {
    worker.site.appStores.configure({ refusesWith: 403 });
    assert.deepEqual(withOutcome(await check(), 'confirmed'), ['noAppManagement']);
  });

  it('confirms no assumption of which it has seen only a part, and names what is missing', async () => {
    const { site } = worker;
    site.setClock(now() - 40 * DAY);
    site.subscribe({ account: 'acme' });
    site.cancel(site.subscribe({ account: 'leaver' }).uuid);
    // This account's flag would be true without the paused subscription.
    site.subscribe({ account: 'twice' });
    site.schedulePause(site.subscribe({ account: 'twice' }).uuid);
    site.appStores.take('cancel', site.appStores.subscribe({ account: 'phone', store: 'apple' }).uuid);
    site.setClock(now() - DAY);
    site.tick();
    await storeWebhooks();
    const report = await check();
    const missing = {
      objectId: /^The sample has no dunning event\.$/,
      liveFlag: /only canceled.*only future.*only paused/,
      expirationReason: /after dunning.*account was closed/,
      connectionType: /^The sample has no subscription from Google Play\.$/,
    };
    assert.deepEqual(
      Object.keys(missing).filter((id) => row(report, id).outcome !== 'not_seen' || row(report, id).right === 0),
      [],
    );
    for (const [id, words] of Object.entries(missing)) assert.match(row(report, id).detail, words);
    assert.deepEqual(
      ['lineStart', 'lineEnd', 'appCancellation', 'appFailedRenewal'].map((id) => row(report, id).outcome),
      ['confirmed', 'not_seen', 'confirmed', 'not_seen'],
    );
  });

  describe('with legacy invoices, whose purpose only the dates of their line items show', () => {
    const outcomes = (report) => ['lineStart', 'lineEnd'].map((id) => row(report, id).outcome);
    beforeEach(() => {
      const { site } = worker;
      site.useLegacyInvoices();
      site.setClock(now() - 35 * DAY);
      const [, inFull, prorated] = ['renewed', 'in-full', 'prorated'].map((account) => site.subscribe({ account }));
      // The renewals are invoiced ten minutes after their periods began.
      site.setClock(site.now() + 30 * DAY + 600);
      for (const code of site.accountCodes()) site.renew(site.account(code).subscriptions[0].uuid);
      site.setClock(site.now() + 600);
      site.change(inFull.uuid, { quantity: 2, prorate: false });
      site.change(prorated.uuid, { quantity: 2 });
    });

    it('confirms the dates, and takes no upgrade for a renewal that starts late', async () => {
      const report = await check();
      assert.deepEqual([broken(report), outcomes(report)], [[], ['confirmed', 'confirmed']]);
    });

    it('reports a renewal whose line item starts late, since grace would never end for it', async () => {
      worker.simulator.distort(({ object, created_at }) => object === 'line_item' && { start_date: created_at });
      assert.deepEqual(broken(await check()), ['lineStart']);
    });

    it('reports a change that does not end with its period', async () => {
      worker.simulator.distort(distortions.lineEnd);
      assert.deepEqual(broken(await check()), ['lineEnd']);
    });
  });

  for (const [id, distortion] of Object.entries(distortions)) {
    it(`reports a site that breaks the assumption ${id}`, async () => {
      worker.simulator.distort(distortion);
      liveEveryCase(worker.site);
      await storeWebhooks();
      const report = await check();
      // billhook cannot read a subscription that has no uuid.
      assert.deepEqual(broken(report), id === 'appUuid' ? ['readable', id] : [id]);
      assert.match(row(report, id).detail, /access/i);
    });
  }

  for (const seed of [1, 2]) {
    it(`finds nothing broken among random lives (seed ${seed})`, async () => {
      const { site } = worker;
      const random = createRandom(seed);
      if (seed === 2) site.useLegacyInvoices();
      let time = now() - 70 * DAY;
      site.setClock(time);
      const orders = [{}, {}, { trialSeconds: 7 * DAY }, { manual: true }, { billTo: 'parent' }, { paysBy: 'boleto' }];
      const uuids = Array.from(
        { length: 40 },
        (_, n) => site.subscribe({ account: `a${n % 34}`, ...pick(orders, random) }).uuid,
      );
      const purchases = Array.from({ length: 6 }, (_, n) => site.appStores.subscribe({ account: `a${n * 7}` }).uuid);
      for (let step = 0; step < 200; step++) {
        site.setClock((time += 8 * HOUR));
        site.tick();
        liveOneStep(site, pick(uuids, random), random);
        if (step % 40 === 0) site.charge(`a${step / 40}`, { declined: true });
        const purchase = pick(purchases, random);
        if (step % 10 === 0) site.appStores.take(pick(site.appStores.legalSteps(purchase), random), purchase);
      }
      site.setClock(now() - HOUR);
      site.tick();
      await install();
      const report = await check({ details: true });
      assert.deepEqual(
        report.checks.filter(({ outcome }) => outcome === 'broken'),
        [],
      );
      for (const id of ['liveAnswers', 'pastDueAnswers', 'liveFlag']) assert.ok(row(report, id).right > 5, id);
    });
  }

  it('reports answers that have stayed wrong through a reconcile, in both directions', async () => {
    const { site } = worker;
    const { payer, debtor } = liveEveryCase(site);
    const late = site.subscribe({ account: 'customer-late' }).uuid;
    await install();
    site.expire(payer);
    site.subscribe({ account: 'customer-missed' });
    site.pay(debtor);
    site.renew(late, { declined: true });
    const report = await check({ details: true });
    assert.deepEqual(broken(report), ['liveAnswers', 'pastDueAnswers']);
    assert.deepEqual(row(report, 'liveAnswers').ids.sort(), ['account customer-missed', 'account customer-payer']);
    assert.equal(row(report, 'pastDueAnswers').wrong, 2);
  });

  it('does not blame billhook for a change whose webhook is on its way, or for a block or a grant', async () => {
    const { site } = worker;
    const { payer, debtor } = liveEveryCase(site);
    await install();
    const system = await serveApi(worker.store, randomSecrets());
    for (const [code, body] of [
      ['customer-child', { access: false }],
      ['customer-leaver', { access: true, plan: 'pro' }],
    ])
      await system.api
        .call('PUT', `/accounts/recurly/${code}/override`, { body: { ...body, actor: 'Sam', reason: 'A ticket' } })
        .catch(async (error) => {
          await system.stop();
          throw error;
        });
    await system.stop();
    site.setClock(now() + 5);
    site.expire(payer);
    site.pay(debtor);
    site.subscribe({ account: 'customer-new' });
    const report = await check();
    assert.deepEqual(broken(report), []);
    assert.equal(row(report, 'liveAnswers').right, 9);
  });

  it('does not report a change that happens between two of its requests', async () => {
    const { payer } = liveEveryCase(worker.site, { inApps: false });
    let expiries = 0;
    worker.simulator.intercept(
      ({ path }) => void (path === '/accounts' && expiries++ === 0 && worker.site.expire(payer)),
    );
    assert.deepEqual(broken(await check()), []);
    assert.equal(expiries, 2, 'the site was read again');
  });

  it("does not report lists that are behind the webhooks, or another site's webhooks", async () => {
    const { payer } = liveEveryCase(worker.site);
    worker.simulator.lists.lag();
    worker.site.setClock(null);
    for (let n = 0; n < 5; n++) worker.site.renew(payer);
    await storeWebhooks();
    const other = await startRecurlySimulator();
    other.site.subscribe({ account: 'customer-payer' });
    await storeWebhooks(other.site.takeNotifications()).finally(other.close);
    assert.deepEqual(broken(await check()), []);
  });

  describe('on a site with a past', () => {
    it('does not blame Recurly for a declined signup that its API lacks', async () => {
      liveEveryCase(worker.site, { inApps: false });
      await storeWebhooks();
      worker.simulator.distort(distortions.objectId);
      worker.site.declineSignup();
      await storeWebhooks();
      assert.equal(row(await check(), 'objectId').outcome, 'confirmed');
    });

    it('does not judge an old failure by dunning settings that have changed since', async () => {
      liveEveryCase(worker.site, { inApps: false });
      worker.site.setDunning({ failInvoice: false });
      assert.deepEqual(broken(await check()), []);
    });

    it("does not confirm a dunning campaign's days by an invoice from before its settings changed", async () => {
      liveEveryCase(worker.site, { inApps: false });
      worker.site.setDunning({ days: 30 });
      assert.equal(row(await check(), 'failedByDunning').outcome, 'not_seen');
    });

    it("does not take the first page of an account's subscriptions for all of them", async () => {
      const { site } = worker;
      site.setClock(now() - 2 * DAY);
      site.subscribe({ account: 'reseller' });
      site.setClock(now() - DAY);
      for (let n = 0; n < 200; n++) site.expire(site.subscribe({ account: 'reseller' }).uuid);
      assert.deepEqual(broken(await check()), []);
    });

    it('reports a missed manual invoice that is not the latest', async () => {
      const { site, db } = worker;
      site.setClock(now() - 80 * DAY);
      const { uuid } = site.subscribe({ account: 'acme', manual: true });
      site.setClock(now() - DAY);
      site.tick();
      site.pay(uuid, { only: 'latest' });
      await install();
      assert.equal(row(await check(), 'pastDueAnswers').outcome, 'confirmed');
      const [{ snapshot }] = await db.select().from(subscriptions);
      await db.update(subscriptions).set({ snapshot: { ...snapshot, invoices: [] } });
      assert.deepEqual(broken(await check()), ['pastDueAnswers']);
    });

    it('reports a missed payment, though a one-off invoice keeps the account past due', async () => {
      const { debtor } = liveEveryCase(worker.site, { inApps: false });
      await install();
      worker.site.pay(debtor);
      worker.site.charge('customer-debtor', { declined: true });
      assert.deepEqual(broken(await check()), ['pastDueAnswers']);
    });

    for (const [outcome, staysWrong, when] of [
      ['broken', 1, 'the oldest stays wrong'],
      ['not_seen', 0, 'it has not read them all'],
    ]) {
      it(`confirms nothing if a GET clears the newest of many wrong cases, and ${when}`, async () => {
        const { site, simulator } = worker;
        site.setClock(now() - 2 * DAY);
        const uuids = Array.from({ length: 6 }, (_, n) => site.subscribe({ account: `a${n}` }).uuid);
        site.setClock(now() - DAY);
        for (const uuid of uuids) site.cancel(uuid);
        await storeWebhooks();
        const isWrong = ({ uuid }, path) => path === '/subscriptions' || uuids.slice(0, staysWrong).includes(uuid);
        simulator.distort((object, path) => isWrong(object, path) && distortions.updatedAt(object, path));
        assert.equal(row(await check(), 'updatedAt').outcome, outcome);
      });
    }
  });

  it('keeps within its bound on a large site with much wrong', async () => {
    const { site, simulator } = worker;
    for (let n = 0; n < 700; n++)
      site.subscribe({ account: `a${n}`, billTo: n < 9 ? 'parent' : undefined, declined: n % 2 === 0 });
    liveEveryCase(site);
    const all = Object.entries(distortions).filter(([id]) => id !== 'noAppManagement');
    simulator.distort((object, path) => Object.assign({}, ...all.map(([, distort]) => distort(object, path))));
    const report = await check();
    assert.equal(report.ok, false);
    assert.ok(report.sample.subscriptions < 700 && simulator.requests.length <= MAX_REQUESTS);
  });

  it("waits for the store's budget, and records Recurly's allowance there", async () => {
    const pausedUntil = Date.now() + 300;
    await worker.db.update(budget).set({ pausedUntil, remaining: sql`null` });
    await check();
    assert.ok(worker.simulator.requests[0].at >= pausedUntil);
    assert.ok((await worker.db.select().from(budget))[0].remaining > 0);
  });

  it("compares nothing with the store, and leaves its allowance alone, under another site's key", async () => {
    liveEveryCase(worker.site);
    await install();
    const other = await startRecurlySimulator({ allowance: 50_000 });
    liveEveryCase(other.site);
    const report = await check({ access: accessTo(other) }).finally(other.close);
    assert.deepEqual(broken(report), []);
    assert.match(row(report, 'liveAnswers').detail, /follows another site/);
    assert.equal((await worker.db.select().from(budget))[0].limit, 1_000_000);
  });

  describe('with `billhook doctor --site`', () => {
    const keyOnly = () => ({
      BILLHOOK_DATA_DIR: scratchFolder(),
      BILLHOOK_TIMER_MARGIN: '100ms',
      RECURLY_API_URL: worker.simulator.url,
      RECURLY_API_KEY: worker.simulator.apiKey,
    });

    it('needs only a key, and says what it could not check', async () => {
      liveEveryCase(worker.site);
      const { code, stdout } = await run(['doctor', '--site'], keyOnly());
      assert.equal(code, 0, stdout);
      assert.match(
        stdout,
        /cannot be checked +billhook and `has_live_subscription`.*\n +→ This needs billhook's store/,
      );
      assert.match(stdout, /^0 broken, 15 confirmed/m);
    });

    it('exits with 1, and names no customer unless it is asked to', async () => {
      const { site, simulator } = worker;
      const { payer, debtor } = liveEveryCase(site);
      site.expire(payer, { reason: 'moved_abroad' });
      site.expire(debtor, { reason: '\x1b[2JJane Doe asked' });
      site.expire(site.subscribe({ account: 'smith' }).uuid, { reason: 'smith_left' });
      site.appStores.showState(site.appStores.subscribe({ account: 'customer-\x1b[2J' }).uuid, 'frozen');
      simulator.distort(distortions.liveFlag);
      for (const flags of [[], ['--json']]) {
        const { code, stdout, stderr } = await run(['doctor', '--site', ...flags], keyOnly());
        assert.equal(code, 1);
        assert.match(stdout, /expiration_reason \\?"moved_abroad[^]*state \\?"frozen/);
        const hidden = [
          'customer-',
          'smith',
          'Jane',
          'u001b',
          payer,
          site.id,
          simulator.apiKey,
          ...Object.values(PERSONAL_DATA),
        ];
        assert.deepEqual(
          hidden.filter((text) => (stdout + stderr).includes(text)),
          [],
        );
      }
      assert.match(
        (await run(['doctor', '--site', '--details'], keyOnly())).stdout,
        new RegExp(`subscription ${payer}`),
      );
    });

    it('has the running service make the check, since only that process can open an embedded store', async () => {
      liveEveryCase(worker.site);
      const system = await serveApi(worker.store, { ...randomSecrets(), ...keyOnly() });
      try {
        const ask = async () =>
          JSON.parse((await run(['doctor', '--site', '--json'], { ...keyOnly(), ...apiSettings(system) })).stdout);
        assert.match(row(await ask(), 'liveAnswers').detail, /The import has not finished/);
        await install();
        assert.equal(row(await ask(), 'liveAnswers').outcome, 'confirmed');
      } finally {
        await system.stop();
      }
    });

    it("names an answer that is not Recurly's, and never quotes it", async () => {
      for (const fault of [
        { status: 200, page: '<h1>Sign in</h1>' },
        { status: 200, page: '{"message":"Sign in"}' },
        { status: 200, page: '{"id":"request-1","message":"Sign in"}' },
        { status: 200, page: '{"object":null,"data":"Sign in"}' },
        { status: 200, page: '{"object":"list","data":[Sign in' },
        { status: 200, page: '' },
        { status: 302, page: 'Sign in' },
      ]) {
        worker.simulator.intercept(() => fault);
        const { code, stderr } = await run(['doctor', '--site'], keyOnly());
        assert.equal(code, 1);
        assert.match(stderr, /not JSON from Recurly's API.*proxy.*RECURLY_API_URL/);
        assert.doesNotMatch(stderr, /Sign in/);
      }
    });

    it('names a missing or refused key', async () => {
      for (const [RECURLY_API_KEY, why] of [
        [undefined, /RECURLY_API_KEY is not set/],
        ['wrong', /Recurly refused the key/],
      ]) {
        const { code, stderr } = await run(['doctor', '--site'], { ...keyOnly(), RECURLY_API_KEY });
        assert.equal(code, 1);
        assert.match(stderr, why);
      }
    });
  });
});
