import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { append } from '../../../../../src/store/timeline.js';
import { request } from '../../../../support/api.js';
import { openDump } from '../../../../support/dump.js';
import { by, ended, unpaid, useOperatorApi } from '../../../../support/operator-api.js';
import { day, invoice } from '../../../billing/samples.js';

describe("an account's override", () => {
  const system = useOperatorApi();
  const { call, has, access, goTo, id } = system;
  const sso = { code: 'sso', quantity: 1 };
  const storage = (quantity) => ({ code: 'storage', quantity });
  const grant = (body = {}, key = undefined) => call('PUT', 'override', { access: true, ...by, ...body }, key);
  const moreDays = (body = {}, key = undefined) => grant({ forSeconds: 3 * 86_400, extend: true, ...body }, key);
  const clear = (body = {}, key = undefined) => call('DELETE', 'override', body, key);
  const lastDay = ({ override }) => override.until.slice(5, 10);
  const bothUnpaid = {
    basic: { plan: 'basic', quantity: 2, ...unpaid },
    team: { plan: 'team', quantity: 5, addOns: [sso], ...unpaid },
  };

  describe('of more days', () => {
    it('gives back both of two unpaid subscriptions, until the grant ends', async () => {
      await has(bothUnpaid);
      const { plans, seats, addOns } = await moreDays();
      assert.deepEqual([plans, seats, addOns], [['basic', 'team'], 7, [sso]]);
      assert.equal((await system.told()).at(-1).seats, 7);
      goTo('01-14');
      assert.equal((await access()).access, false);
    });

    it('describes the first subscription in its fields, and all of them on the timeline', async () => {
      await has(bothUnpaid);
      const { override } = await moreDays();
      const first = { access: true, plan: 'basic', quantity: 2, addOns: [], until: override.until, ...by };
      assert.deepEqual(override, { ...first, subscriptions: [id('basic'), id('team')] });
      assert.equal(
        (await system.timeline()).at(-1).summary,
        'Granted basic × 2 and team × 5 + sso until 13 Jan 2027 at 00:00 UTC',
      );
    });

    it("adds an unpaid subscription's add-ons to a paid one's", async () => {
      await has({ paid: { addOns: [storage(2)] }, lost: { plan: 'team', addOns: [storage(3)], ...unpaid } });
      assert.deepEqual((await moreDays()).addOns, [storage(5)]);
    });

    it('adds the seats of a subscription that ended unpaid to those of the same plan that are paid', async () => {
      await has({ lost: { plan: 'team', quantity: 10, ...ended('01-05') }, paid: { plan: 'team', quantity: 2 } });
      assert.equal((await moreDays()).seats, 12);
    });

    it('leaves out a subscription that was canceled, or that ended unpaid over 30 days ago', async () => {
      goTo('02-10');
      await has({
        old: { plan: 'old', ...ended('01-10') },
        lost: { plan: 'lost', ...ended('01-12') },
        left: { plan: 'left', ...ended('01-11', 'canceled') },
      });
      assert.deepEqual((await moreDays()).plans, ['lost']);
    });

    it('gives the last that gave access, if nothing is unpaid', async () => {
      await has({
        earlier: { plan: 'old', ...ended('01-02', 'canceled') },
        basic: { plan: 'basic', ...ended('01-05', 'canceled') },
        team: { plan: 'team', ...ended('01-05', 'canceled') },
        neverStarted: { plan: 'next', ...ended('01-08', 'canceled'), startsAt: null },
      });
      assert.deepEqual((await moreDays()).plans, ['basic', 'team']);
    });

    it('counts a subscription once if it is paid meanwhile, and sends no event for that', async () => {
      await has(bothUnpaid);
      await moreDays();
      const { length } = await system.told();
      await has({ team: { ...bothUnpaid.team, invoices: [invoice(1031, 'paid', '01-01')] } });
      const { seats, addOns } = await access();
      assert.deepEqual([seats, addOns, (await system.told()).length], [7, [sso], length]);
    });

    it('counts an ended subscription once if its plan is bought again meanwhile', async () => {
      await has({ lost: { plan: 'team', quantity: 10, ...ended('01-05') }, paid: { plan: 'team', quantity: 2 } });
      await moreDays();
      await has({ again: { plan: 'team', quantity: 10 } });
      assert.deepEqual([(await access()).seats, (await moreDays()).seats], [12, 12]);
    });

    describe('for a subscription that ended unpaid, and whose plan was bought again before the grant', () => {
      const team = (quantity, bought) => ({ plan: 'team', quantity, createdAt: day(bought), startsAt: day(bought) });
      const lost = (quantity) => ({ ...team(quantity, '01-01'), ...ended('01-05') });

      for (const [what, subscriptions, seats] of [
        ['counts the same seats once', { lost: lost(10), again: team(10, '01-06') }, 10],
        [
          'counts them once if they were lost twice',
          { third: team(10, '01-09'), lost: lost(10), again: { ...team(10, '01-06'), ...ended('01-08') } },
          10,
        ],
        [
          'lets a purchase stand for no more seats than it has',
          { a: lost(5), b: lost(5), again: team(5, '01-06') },
          10,
        ],
        ['lets a purchase stand for several subscriptions', { a: lost(5), b: lost(5), again: team(10, '01-06') }, 10],
        ['adds them to a smaller purchase', { lost: lost(10), other: team(2, '01-06') }, 12],
        ['adds them to a purchase that ran beside them', { lost: lost(10), other: team(10, '01-04') }, 20],
      ]) {
        it(what, async () => {
          await has(subscriptions);
          assert.equal((await moreDays()).seats, seats);
        });
      }
    });

    it('gives what a subscription gave, whatever it is changed to while it is unpaid', async () => {
      await has(bothUnpaid);
      await moreDays();
      await has({ team: { plan: 'enterprise', quantity: 500, ...unpaid } });
      assert.equal((await access()).seats, 7);
    });

    it('adds a subscription that was lost since the grant in force', async () => {
      await has({ basic: bothUnpaid.basic, team: { plan: 'team', quantity: 5 } });
      await moreDays();
      await has({ team: bothUnpaid.team });
      assert.equal((await moreDays()).seats, 7);
    });

    it('counts from the end of grace, then from the end of the grant, and then from now', async () => {
      goTo('01-04');
      await has({ team: unpaid });
      assert.equal((await moreDays()).override.until, day('01-10'));
      assert.equal((await moreDays()).override.until, day('01-13'));
      goTo('01-20');
      assert.equal(lastDay(await moreDays()), '01-23');
    });

    it("does not take the end of an overdue subscription's term for the end of grace", async () => {
      await has({ team: { expiresAt: day('12-31'), invoices: [invoice(1, 'unpaid', '01-01', { manual: true })] } });
      assert.equal(lastDay(await moreDays()), '01-13');
    });

    it('keeps the plan of a grant that named one', async () => {
      await has({ team: ended('01-05') });
      await grant({ plan: 'pilot', quantity: 25, until: day('01-20') });
      const document = await moreDays();
      assert.deepEqual([document.plans, document.seats, lastDay(document)], [['pilot'], 25, '01-23']);
    });

    it('counts each of its plans when a features file is applied', async () => {
      await has({ a: { plan: 'first', ...ended('01-05') }, b: { plan: 'second', ...ended('01-05') } });
      await grant();
      const apply = (body) => system.api.call('PUT', '/features', { query: { dryRun: 'true' }, body });
      assert.ok((await apply({})).unlistedPlans.includes('second'));
      assert.equal((await apply({ plans: { second: { sso: true } } })).accounts, 1);
    });
  });

  it('that names a plan counts what is both granted and paid for once, and is about no subscription', async () => {
    await has({ paid: { plan: 'team', quantity: 2 } });
    const { seats, override } = await grant({ plan: 'team', quantity: 10 });
    assert.deepEqual([seats, override.subscriptions], [10, []]);
  });

  it('is refused if it has add-ons and no plan, while the account is paying', async () => {
    await has({ paid: {} });
    await assert.rejects(grant({ addOns: [sso] }), { code: 'invalid_request', message: /features set.*--plan/ });
    assert.deepEqual((await grant({ plan: 'pro', addOns: [sso] })).addOns, [sso]);
    await has({ paid: ended('01-09') });
    assert.deepEqual((await grant({ addOns: [storage(1)] })).addOns, [storage(1)]);
  });

  it('leaves no row behind when it is refused', async () => {
    const before = await openDump(system.store);
    const { status } = await request(system, 'PUT', `/v1/accounts/recurly/${system.code}/override`, {
      token: system.env.BILLHOOK_SUPPORT_TOKEN,
      body: JSON.stringify({ access: false, ...by }),
    });
    await assert.rejects(grant({}, 'a key'), /plan is required/);
    assert.deepEqual([status, (await access()).known, await openDump(system.store)], [403, false, before]);
  });

  it('has its end on the timeline, even if it is replaced before its timer has fired', async () => {
    await grant({ plan: 'pro', until: day('01-11') });
    goTo('01-12');
    await grant({ plan: 'pro' });
    assert.deepEqual(
      (await system.timeline()).map(({ type, after }) => `${type} ${after.access}`),
      ['override.granted true', 'override.lapsed false', 'override.granted true'],
    );
  });

  describe('that is repeated under an idempotency key', () => {
    it('adds its days once', async () => {
      await has({ team: unpaid });
      await Promise.all([moreDays({}, 'once'), moreDays({}, 'once')]);
      assert.equal(lastDay(await access()), '01-13');
    });

    for (const [what, prepare] of [
      ['an unknown account', () => undefined],
      ['an account with no override', () => has({ paid: {} })],
    ]) {
      it(`ends no newer grant, if it cleared ${what} the first time`, async () => {
        await prepare();
        await clear({}, 'late');
        await grant({ plan: 'team' });
        assert.equal((await clear({}, 'late')).override?.plan, 'team');
      });
    }

    it('counts once if 0.2.0 took the first request', async () => {
      const { db, sealer } = system.store;
      const body = { access: true, plan: 'pro', ...by };
      const key = `override:${hash('sha256', JSON.stringify(['recurly', sealer.digest(system.code), 'old', body]))}`;
      await append(db, [{ key, provider: 'recurly', type: 'override.granted', summary: 'Granted', cause: 'operator' }]);
      const migration = new URL('../../../../../src/store/migrations/0021_custom_features.sql', import.meta.url);
      await db.execute(/^INSERT.*?;/m.exec(readFileSync(migration, 'utf8'))[0]);
      assert.equal((await grant(body, 'old')).override, null);
    });

    it('is not refused for an end that has passed since', async () => {
      const body = { plan: 'pro', until: day('01-11') };
      await grant(body, 'late');
      goTo('01-12');
      assert.equal((await grant(body, 'late')).override, null);
      await assert.rejects(grant(body), /must be in the future/);
    });
  });

  describe('that is asked for only if nobody has changed it', () => {
    let seen;
    beforeEach(async () => {
      await has({ team: unpaid });
      seen = { ifUnchangedSince: (await access()).sequence };
    });

    it("is refused after another person's grant, whether it is a grant, a block or a clear", async () => {
      const first = await moreDays({ ...seen, actor: 'Alex' });
      for (const change of [() => moreDays(seen), () => grant({ ...seen, access: false }), () => clear(seen)])
        await assert.rejects(change(), { code: 'out_of_date', message: /Alex/ });
      assert.deepEqual(await access(), first);
    });

    it('is refused for one of two people who ask at once', async () => {
      const results = await Promise.allSettled([moreDays(seen, 'one'), moreDays(seen, 'two')]);
      assert.deepEqual(results.map(({ reason }) => reason?.code).sort(), ['out_of_date', undefined]);
    });

    it('is refused after the grant that was seen has been cleared', async () => {
      const { sequence } = await moreDays();
      await clear();
      await assert.rejects(moreDays({ ifUnchangedSince: sequence }), { code: 'out_of_date' });
    });

    it('is not refused as a repeat of itself, even from a newer page', async () => {
      const { sequence } = await moreDays(seen, 'once');
      await moreDays(seen, 'once');
      assert.equal(lastDay(await moreDays({ ifUnchangedSince: sequence }, 'once')), '01-13');
    });

    it('is made after a lapse, a fetch, a custom feature and a clear of nothing', async () => {
      const { sequence } = await moreDays();
      goTo('01-14');
      await has({ team: { ...unpaid, quantity: 3 } });
      await call('PUT', 'features/sso', { value: true, ...by });
      await clear();
      assert.equal(lastDay(await moreDays({ ifUnchangedSince: sequence })), '01-17');
    });
  });
});
