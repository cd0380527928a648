import assert from 'node:assert/strict';
import { DAY, toSecond } from '../../../../src/billing/time.js';
import { until } from '../../../../src/dev/fake-providers/until.js';
import { commitSnapshots } from '../../../../src/store/commit-snapshots.js';
import { updateInstallation } from '../../../../src/store/installation.js';
import { saveInvoices } from '../../../../src/store/invoices.js';
import { applyOverride } from '../../../../src/store/overrides.js';
import { append } from '../../../../src/store/timeline.js';
import { useApi } from '../../../support/api.js';
import { commit, subscribe } from '../../../support/store.js';
import { day, invoice, snapshot } from '../../billing/samples.js';
import { operatorOf } from '../../cli/in-process.js';

describe('the console, over HTTP', () => {
  const system = useApi();
  const send = (path, { form, ...headers } = {}) =>
    fetch(`${system.service.apiUrl}/console${path}`, {
      redirect: 'manual',
      headers,
      ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    });
  const signIn = (token, fields = {}, headers = {}) =>
    send('/sign-in', { form: { token: system.env[token], name: 'Sam', ...fields }, ...headers });
  async function signedIn(token) {
    const [cookie] = (await signIn(token)).headers.get('set-cookie').split(';');
    const read = async (path) => (await send(path, { cookie })).text();
    const [, formToken] = /name="formToken" value="(\w+)"/.exec(await read('/?q=nobody'));
    return { cookie, read, formToken };
  }
  const acme = '/account?provider=recurly&code=acme';

  before(() => subscribe(system.store, 'acme'));

  it('shows nothing without a session, under a strict policy', async () => {
    for (const path of ['', acme, '/failures']) {
      const response = await send(path, { cookie: 'billhook_session=v1.forged' });
      assert.deepEqual([response.status, /<h1>Sign in/.test(await response.text())], [401, true]);
      assert.match(
        response.headers.get('content-security-policy'),
        /^default-src 'none'; style-src 'self';.*frame-ancestors 'none'$/,
      );
    }
    assert.equal((await signIn('none')).status, 401);
    assert.equal((await signIn('BILLHOOK_API_TOKEN', { name: ' ' })).status, 401);
    assert.equal((await send('/enter?anything')).status, 404);
  });

  it('does not say that nobody is past due, which only the provider knows', async () => {
    const { read } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    assert.match(await read(''), /No subscription has this status\. The provider may still have overdue invoices/);
  });

  it("lists the accounts on a parent's invoice, and names the payer on a child's page, as `show` does", async () => {
    const billed = { id: 'id7001', number: '7001', account: 'head-office', subscriptionShortIds: ['of-branch'] };
    await saveInvoices(system.store, 'recurly', [{ ...billed, createdAt: new Date() }]);
    const owing = snapshot({ id: 'branch-sub', invoices: [invoice(7001, 'unpaid', '01-01')] });
    await commit(system.store, 'branch', { ...owing, shortId: 'of-branch' });
    const { read } = await signedIn('BILLHOOK_SUPPORT_TOKEN');

    assert.match(await read('/?q=7001'), />head-office<\/a>.*>branch<\/a>/s);
    const page = await read('/account?provider=recurly&code=branch');
    assert.match(page, /Invoice 7001, due on 1 Jan 2027 at 00:00 UTC, went to head-office and is unpaid\./);
    assert.match(page, /billed to <a href="[^"]*code=head-office">/);
    assert.match(await read(''), /No\. 7001, due 1 Jan 2027 at 00:00 UTC, billed to head-office/);
    assert.match(await read('/account?provider=recurly&code=head-office'), /<h2>No subscription/);
    const { stdout } = await operatorOf(system).succeeds('show 7001');
    assert.match(stdout, /head-office has no access.*branch has access.*Invoice 7001 is billed to head-office\./s);
  });

  it("names the payer of a second invoice too, and keeps that invoice's amount from the child", async () => {
    const billed = { id: 'id7003', number: '7003', account: 'new-owner', subscriptionShortIds: ['of-sold'] };
    await saveInvoices(system.store, 'recurly', [{ ...billed, createdAt: new Date() }]);
    const invoices = [invoice(7002, 'unpaid', '01-01'), invoice(7003, 'unpaid', '01-02')];
    await commit(system.store, 'sold', { ...snapshot({ id: 'sold-sub', invoices }), shortId: 'of-sold' });
    const page = await (await signedIn('BILLHOOK_SUPPORT_TOKEN')).read('/account?provider=recurly&code=sold');
    assert.match(
      page,
      /Invoice 7002, [^.]* has 30\.00 USD unpaid\. Invoice 7003, [^.]* went to new-owner and is unpaid/,
    );
  });

  it('tells once of a late payment of a shared invoice, but not of an earlier payment or a refunded one', async () => {
    const ended = { state: 'expired', expiresAt: day('01-05'), endCause: 'nonpayment', invoices: [] };
    const both = ['late-1', 'late-2'].map((id) => ({ ...snapshot({ id, ...ended }), shortId: id }));
    await commit(system.store, 'late', ...both);
    const billed = { id: 'id7004', number: '7004', account: 'late', subscriptionShortIds: ['late-1', 'late-2'] };
    await saveInvoices(system.store, 'recurly', [{ ...billed, createdAt: new Date() }]);
    const { read } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    async function toldAfter(type, date, invoice) {
      const entry = { provider: 'recurly', account: 'late', summary: 'Money', cause: 'notification' };
      await append(system.store.db, [{ ...entry, type, invoice, at: new Date(day(date)) }]);
      const [quote] = /<blockquote.*<\/blockquote>/s.exec(await read('/account?provider=recurly&code=late'));
      return quote.match(/received a payment.*?2027/g);
    }
    assert.equal(await toldAfter('payment.succeeded', '01-04', '7004'), null);
    assert.equal(await toldAfter('payment.succeeded', '01-06', 'a one-off'), null);
    assert.deepEqual(await toldAfter('payment.succeeded', '01-07', '7004'), [
      'received a payment for invoice 7004 on 7 Jan 2027',
    ]);
    assert.equal(await toldAfter('payment.voided', '01-08', '7004'), null);
  });

  it('shows support no command and no setting, whatever is wrong, and shows an admin the cure', async () => {
    const { cookie, formToken, read } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    async function pageAfter(action, fields) {
      const form = { formToken, provider: 'recurly', code: 'acme', reason: 'r', ...fields };
      const [outcome] = (await send(action, { cookie, form })).headers.get('set-cookie').split(';');
      return (await send(acme, { cookie: `${cookie}; ${outcome}` })).text();
    }
    const failed = { type: 'signal.refresh', summary: 'Set REBATEPAY_FIELD_CUSTOMER.', cause: 'operator' };
    await append(system.store.db, [{ provider: 'recurly', account: 'acme', ...failed }]);
    const pages = [await read('/failures'), await pageAfter('/refresh'), await pageAfter('/grant', { days: 'x' })];
    await updateInstallation(system.store.db, { site: 'ours', otherSite: 'theirs' });
    try {
      await until('the API has noticed', async () => /Not known yet/.test(await read(acme)));
      pages.push(await read(''), await read(acme), await pageAfter('/refresh'));
      const admin = await signedIn('BILLHOOK_API_TOKEN');
      assert.match(await admin.read(acme), /For an engineer: .*<code>billhook reimport/);
    } finally {
      await updateInstallation(system.store.db, { site: null, otherSite: null });
    }
    for (const page of pages) {
      assert.match(page, /role="(alert|status)"|Not known yet/);
      assert.doesNotMatch(page.replace(/<(?!code)[^>]*>/g, ' '), /`|<code|[A-Z]_[A-Z]|forSeconds/);
    }
  });

  it('finds a customer who has only a one-off payment, as `show` and `timeline` do', async () => {
    const entry = { provider: 'rebatepay', type: 'payment.succeeded', summary: 'A one-off', cause: 'notification' };
    await append(system.store.db, [{ ...entry, account: 'cus_once' }]);
    const { cookie, read } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    const page = '/account?provider=rebatepay&code=cus_once';
    assert.equal((await send('/?q=cus_once', { cookie })).headers.get('location'), `/console${page}`);
    assert.match(await read(page), /<h2>No subscription.*A one-off/s);
    assert.match(await read('/account?provider=recurly&code=cus_once'), /<h2>Unknown account/);
    for (const command of ['show', 'timeline'])
      assert.match((await operatorOf(system).succeeds(`${command} cus_once`)).stdout, /A one-off/);
    assert.match((await operatorOf(system).succeeds('refresh cus_once')).stdout, /It has no subscription/);
  });

  it('has a random cookie, which is Secure behind a TLS proxy', async () => {
    const cookie = (await signIn('BILLHOOK_SUPPORT_TOKEN')).headers.get('set-cookie');
    assert.match(cookie, /^billhook_session=[\w-]{43}; path=\/console; samesite=lax; httponly$/);
    const proxied = await signIn('BILLHOOK_SUPPORT_TOKEN', {}, { 'x-forwarded-proto': 'https' });
    assert.deepEqual(
      [/; secure/.test(proxied.headers.get('set-cookie')), proxied.headers.get('location')],
      [true, '/console'],
    );
  });

  it('goes on to the page that was asked for, and to no other site', async () => {
    const nextAfter = async (next) => (await signIn('BILLHOOK_API_TOKEN', { next })).headers.get('location');
    assert.deepEqual(
      [await nextAfter(`/console${acme}`), await nextAfter('//app.example/console')],
      [`/console${acme}`, '/console'],
    );
  });

  it("takes no form from another site, or without the session's own token", async () => {
    const { cookie, formToken } = await signedIn('BILLHOOK_API_TOKEN');
    const statusOf = async (form, headers) => (await send('/refresh', { form, cookie, ...headers })).status;
    assert.deepEqual(
      [
        await statusOf({}),
        await statusOf({ formToken: 'guessed' }),
        await statusOf({ formToken }, { 'sec-fetch-site': 'same-site' }),
      ],
      [403, 403, 403],
    );
    for (const from of [{ 'sec-fetch-site': 'cross-site' }, { origin: 'http://app.example' }, { origin: 'null' }]) {
      assert.equal((await signIn('BILLHOOK_API_TOKEN', {}, from)).status, 403);
      assert.equal((await send('/sign-out', { form: {}, cookie, ...from })).status, 403);
    }
    assert.equal(await statusOf({ formToken }, { origin: system.service.apiUrl }), 303);
  });

  it("gives each token its routes' rights, whatever is posted", async () => {
    const support = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    assert.equal((await send('/failures', { cookie: support.cookie })).status, 403);
    const { cookie, formToken, read } = await signedIn('BILLHOOK_READ_TOKEN');
    assert.doesNotMatch(await read(acme), /Give more days/);
    const form = { formToken, provider: 'recurly', code: 'acme', days: '3', reason: 'r' };
    const [outcome] = (await send('/grant', { cookie, form })).headers.get('set-cookie').split(';');
    assert.match(
      await (await send(acme, { cookie: `${cookie}; ${outcome}` })).text(),
      /role="alert">You are not allowed to do that/,
    );
  });

  /** Posts the form of more days while the store refuses the change. Returns the cookie that holds the outcome. */
  async function failToGrant(cookie, form) {
    const alter = (how) => system.store.db.execute(`alter table billhook.idempotency_keys ${how}`);
    await alter('add constraint down check (false) not valid');
    const response = await send('/grant', { cookie, form }).finally(() => alter('drop constraint down'));
    return response.headers.get('set-cookie').split(';')[0];
  }

  it('offers a form again as it was, to count once, where its action may yet be done', async () => {
    const { cookie, formToken } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    const form = { formToken, provider: 'recurly', code: 'acme', days: '7', reason: 'A ticket', once: 'the-first' };
    const outcome = await failToGrant(cookie, form);
    assert.match(
      await (await send(acme, { cookie: `${cookie}; ${outcome}` })).text(),
      /role="alert">.*console\/grant".*value="the-first".*value="7".*value="A ticket"/s,
    );
  });

  it('gives no sentence for the customer about a code that it has never heard of', async () => {
    const { read } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    assert.match(await read('/?q=1031'), /invoice from before billhook was installed, search by account code/);
    const page = await read('/account?provider=recurly&code=1031');
    assert.match(page, /<h2>Unknown account<.*Ask Recurly now.*<details><summary>[^<]*anyway.*console\/grant/s);
    assert.doesNotMatch(page, /<blockquote|No access/);
  });

  describe('the plan that more days are of', () => {
    before(() => updateInstallation(system.store.db, { importedAt: new Date() }));
    const lost = { plan: 'enterprise', state: 'expired', expiresAt: new Date().toISOString(), endCause: 'nonpayment' };
    const commit = (account, facts) =>
      commitSnapshots(
        system.store,
        'recurly',
        facts.map((each, n) => ({ account, snapshot: snapshot({ id: account + n, ...each }), causes: [] })),
      );
    const pageOf = async (code, cookie) => (await send(`/account?provider=recurly&code=${code}`, { cookie })).text();

    it('is not asked for where the account has subscriptions, and each unpaid one is given back', async () => {
      const owing = { plan: 'team', invoices: [invoice(1031, 'unpaid', '01-01')] };
      await commit('three', [lost, owing, { plan: 'enterprise', periodEndsAt: '2999-01-01T00:00:00Z' }]);
      const { cookie, formToken } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
      assert.doesNotMatch(await pageOf('three', cookie), /name="plan"/);
      const form = { formToken, provider: 'recurly', code: 'three', days: '3', reason: 'A ticket' };
      const [outcome] = (await send('/grant', { cookie, form })).headers.get('set-cookie').split(';');
      const page = await pageOf('three', `${cookie}; ${outcome}`);
      assert.match(page, /Granted enterprise and team until/);
      assert.doesNotMatch(page, /adds no days/);
    });

    it('is sent again with a form that may yet be done, so that it counts once', async () => {
      const { cookie, formToken } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
      const form = {
        formToken,
        provider: 'recurly',
        code: 'two',
        plan: 'pro',
        days: '7',
        reason: 'A ticket',
        once: 'x',
      };
      const outcome = await failToGrant(cookie, form);
      assert.match(await pageOf('two', `${cookie}; ${outcome}`), /name="plan"[^>]* value="pro"/);

      const set = { access: true, plan: 'pro', until: toSecond(Date.now() + DAY), actor: 'Sam', reason: 'A ticket' };
      await applyOverride(system.store, { provider: 'recurly', code: 'two' }, { id: 'late', set, bySupport: true });
      assert.doesNotMatch(await pageOf('two', cookie), /name="plan"/);
      assert.match(await pageOf('two', `${cookie}; ${outcome}`), /type="hidden" name="plan" value="pro"/);
    });
  });

  describe("an admin's change", () => {
    let admin;
    before(async () => {
      await updateInstallation(system.store.db, { importedAt: new Date() });
      admin = await signedIn('BILLHOOK_API_TOKEN');
    });
    async function pageAfter(action, code, fields) {
      const { cookie, formToken } = admin;
      const form = { formToken, provider: 'recurly', code, reason: 'A ticket', sequence: 9e15, ...fields };
      const [outcome] = (await send(action, { cookie, form })).headers.get('set-cookie').split(';');
      return (await send(`/account?provider=recurly&code=${code}`, { cookie: `${cookie}; ${outcome}` })).text();
    }
    const grantForEver = (code, actor = 'Robin') =>
      applyOverride(
        system.store,
        { provider: 'recurly', code },
        { set: { access: true, plan: 'pro', actor, reason: 'r' } },
      );

    it('is not green for more days on a grant that has no end', async () => {
      await grantForEver('endless');
      assert.match(await pageAfter('/grant', 'endless', { days: 3 }), /notice neutral[^<]*That adds no days/);
    });

    it("is not green for more days in an app store's grace period, unless its end is known", async () => {
      async function giveDays(account, inGracePeriod, endsInMs) {
        const inApp = { store: 'apple', product: 'p', inGracePeriod, isTestOnLiveSite: false };
        const facts = { id: account, state: 'past_due', inApp, periodEndsAt: toSecond(Date.now() + endsInMs) };
        await commitSnapshots(system.store, 'recurly', [{ account, snapshot: snapshot(facts), causes: [] }]);
        return pageAfter('/grant', account, { days: 3 });
      }
      assert.match(await giveDays('end-unknown', true, -DAY), /notice neutral[^<]*That may add no days/);
      assert.match(await giveDays('end-known', true, DAY), /notice good[^<]*Granted/);
      assert.match(await giveDays('after-grace', false, -DAY), /notice good[^<]*Granted/);
    });

    it('is not green for a deal that lowers a limit', async () => {
      await grantForEver('lowered');
      await system.api.call('PUT', '/features', { query: { force: true }, body: { everyone: { projects: 10 } } });
      const setLimit = (limit) => pageAfter('/set-deal', 'lowered', { feature: 'projects', limit });
      assert.match(await setLimit(500), /notice good[^<]*The deal is set/);
      assert.match(await setLimit(50), /notice neutral[^<]*The deal is set/);
    });

    it('claims no end when an old form is sent again after a newer deal or grant', async () => {
      for (const [action, fields, make] of [
        ['/end-deal', { feature: 'sso' }, () => pageAfter('/set-deal', 'twice', { feature: 'sso' })],
        ['/clear', {}, () => grantForEver('twice')],
      ]) {
        const end = () => pageAfter(action, 'twice', { ...fields, once: action });
        await make();
        assert.match(await end(), /notice \w+[^<]*has ended/);
        await make();
        assert.match(await end(), /notice \w+[^<]*Nothing was done/);
      }
    });

    it("shows a refused block's form with its reason, and the other person's name as it is", async () => {
      await grantForEver('refused', 'R`ob`in');
      const page = await pageAfter('/block', 'refused', { sequence: 0 });
      assert.match(page, /<details open><summary>Block this account.*value="A ticket"/s);
      assert.match(page, /Nothing was done: R`ob`in has changed/);
    });
  });

  it('opens an account with 3,200 subscriptions and 10,000 timeline entries in pages', async () => {
    const all = Array.from({ length: 3200 }, (_, n) => ({
      account: 'large',
      snapshot: snapshot({ id: `s${n}` }),
      causes: [],
    }));
    await commitSnapshots(system.store, 'recurly', all);
    const entry = (_, n) => ({
      provider: 'recurly',
      account: 'large',
      type: 'note',
      summary: `Entry ${n}.`,
      cause: 'timer',
    });
    await append(system.store.db, Array.from({ length: 6800 }, entry));
    const { read } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    const follow = (page, link) =>
      read(new RegExp(`href="/console([^"]*)">${link}<`).exec(page)[1].replaceAll('&amp;', '&'));

    const first = await read('/account?provider=recurly&code=large');
    assert.ok(first.length < 30_000);
    assert.match(first, /Subscriptions 1 to 5 of 3,200.*Entry 6799\./s);
    assert.match(
      await follow(await follow(first, 'Next'), 'Older'),
      /Subscriptions 6 to 10 of 3,200(?!.*Entry 6780\.).*Entry 6779\./s,
    );
  });

  it('says what it does not know: during an import, and with Temporal down', async () => {
    const { read } = await signedIn('BILLHOOK_SUPPORT_TOKEN');
    await updateInstallation(system.store.db, { importedAt: null });
    assert.match(await read(''), /import from Recurly is under way.*1 problem that only an engineer can fix/s);
    assert.match(await (await signedIn('BILLHOOK_API_TOKEN')).read(''), /cannot use Temporal/);
    await until('the API has noticed', async () =>
      /Not known yet/.test(await read('/account?provider=recurly&code=unheard')),
    );
    assert.match(await read(acme), /Has access.*a plan may be missing/s);
  });
});
