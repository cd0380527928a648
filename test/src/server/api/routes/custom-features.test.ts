import assert from 'node:assert/strict';
import { eraseFromStore } from '../../../../../src/store/erase.js';
import { requestErasure } from '../../../../../src/store/erasures.js';
import { request } from '../../../../support/api.js';
import { openDump } from '../../../../support/dump.js';
import { by, ended, unpaid, useOperatorApi } from '../../../../support/operator-api.js';
import { day } from '../../../billing/samples.js';
import { operatorOf } from '../../../cli/in-process.js';

describe('a custom feature', () => {
  const system = useOperatorApi();
  const { call, has, access, goTo } = system;
  const { succeeds, fails } = operatorOf(system);
  const set = (name, value, body = {}, key = undefined) =>
    call('PUT', `features/${name}`, { value, ...by, ...body }, key);
  const unset = (name, body = {}, key = undefined) => call('DELETE', `features/${name}`, body, key);
  const file = {
    everyone: { projects: 1 },
    plans: { pro: { projects: 10, export: true } },
    addOns: { sso: { sso: true } },
  };
  const ofPlan = file.plans.pro;

  before(() => system.api.call('PUT', '/features', { body: file }));
  beforeEach(() => has({ paid: {} }));

  it('replaces what the file gives, higher or lower, until it is unset', async () => {
    assert.equal((await set('projects', 500)).features.projects, 500);
    await set('projects', 0);
    assert.deepEqual((await set('export', 2)).features, { export: 2, projects: 0 });
    await unset('export');
    assert.deepEqual((await unset('projects')).features, ofPlan);
  });

  it('has its own end, beside the others and the override, and needs no timer to end', async () => {
    await call('PUT', 'override', { access: true, plan: 'pro', until: day('01-20'), ...by });
    await set('sso', true, { forSeconds: 86_400 });
    const { features, override } = await set('projects', 500, { until: day('02-01') });
    assert.deepEqual([features, override.until], [{ export: true, projects: 500, sso: true }, day('01-20')]);
    goTo('01-12');
    const later = await access();
    assert.deepEqual(later.features, { export: true, projects: 500 });
    assert.deepEqual(later.customFeatures, [{ name: 'projects', value: 500, until: day('02-01'), ...by }]);
  });

  it('holds only while the account has access, and gives none', async () => {
    const use = ({ access, features }) => [access, features.projects];
    await set('projects', 500);
    await has({ paid: unpaid });
    assert.deepEqual(use(await access()), [false, 1]);
    assert.deepEqual(use(await call('PUT', 'override', { access: true, ...by })), [true, 500]);
    assert.deepEqual(use(await call('PUT', 'override', { access: false, ...by })), [false, undefined]);
  });

  it('waits for an account that has yet to subscribe, or to be imported', async () => {
    system.code = 'prospect';
    const { known, access, features } = await set('projects', 500);
    assert.deepEqual([known, access, features, await system.told()], [true, false, { projects: 1 }, []]);
    const past = '2020-01-01T00:00:00Z';
    await has({ old: { createdAt: past, startsAt: past, periodStartedAt: past, updated: '01-01' } });
    assert.equal((await system.told()).at(-1)?.features.projects, 500);
  });

  it('is in the view, on the timeline and in access.changed', async () => {
    await set('projects', 500);
    await set('sso', true, { until: day('01-11') });
    const [row] = (
      await system.store.db.execute(`select * from billhook.account_access where account = '${system.code}'`)
    ).rows;
    const { features, customFeatures } = await access();
    assert.deepEqual([row.features, row.custom_features], [features, customFeatures]);

    goTo('01-12');
    await unset('projects', { actor: 'Alex' });
    assert.deepEqual(
      (await system.timeline()).slice(-4).map(({ type, summary, actor }) => [type, summary, actor]),
      [
        ['custom_feature.set', 'Set projects to 500', 'Sam'],
        ['custom_feature.set', 'Set sso to true until 11 Jan 2027 at 00:00 UTC', 'Sam'],
        ['custom_feature.lapsed', 'The custom feature sso ran out', null],
        ['custom_feature.unset', 'Unset projects', 'Alex'],
      ],
    );
    assert.deepEqual(
      (await system.told()).slice(-3).map(({ features }) => features),
      [{ ...ofPlan, projects: 500 }, features, ofPlan],
    );
  });

  it("keeps its account out of a features file's dry run", async () => {
    const body = { ...file, plans: { pro: { ...ofPlan, exports: 5 } } };
    const changed = async () =>
      (await system.api.call('PUT', '/features', { query: { dryRun: 'true' }, body })).accounts;
    const before = await changed();
    await set('exports', 99);
    assert.equal(await changed(), before - 1);
  });

  it('is erased with the account, and a late repeat does not bring it back', async () => {
    await has({ paid: ended('01-05') });
    const secret = { reason: 'Contract with Ann' };
    await set('projects', 500, secret, 'late');
    const { id } = await requestErasure(system.store, { provider: 'recurly', code: system.code }, 'operator');
    assert.equal(await eraseFromStore(system.store, id, () => []), 'clearing');
    const { known, customFeatures } = await set('projects', 500, secret, 'late');
    assert.deepEqual([known, customFeatures], [false, []]);
    assert.doesNotMatch((await openDump(system.store)).join(), /with Ann/);
  });

  it('is refused as out of date, as a grant is, if the account has been erased since it was read', async () => {
    await has({ paid: ended('01-05') });
    const seen = { ifUnchangedSince: (await access()).sequence };
    const { id } = await requestErasure(system.store, { provider: 'recurly', code: system.code }, 'operator');
    await eraseFromStore(system.store, id, () => []);
    const grant = () => call('PUT', 'override', { access: true, plan: 'pro', ...by, ...seen });
    for (const change of [() => set('projects', 500, seen), grant])
      await assert.rejects(change(), { code: 'out_of_date', message: /erased/ });

    const { known, sequence } = await access();
    assert.equal(known, false);
    assert.equal((await set('projects', 500, { ifUnchangedSince: sequence })).known, true);
  });

  it('is not ended by a late repeat of an unset that changed nothing', async () => {
    await unset('sso', {}, 'late');
    await set('sso', true);
    await set('projects', 500);
    await unset('sso', {}, 'late');
    assert.deepEqual((await unset('projects', {}, 'late')).features, { ...ofPlan, sso: true });
  });

  it('is refused as out of date only if somebody has changed that same feature', async () => {
    const seen = { ifUnchangedSince: (await access()).sequence };
    await set('projects', 500, { ...seen, actor: 'Alex' });
    await set('sso', true, seen);
    for (const change of [() => set('projects', 50, seen), () => unset('projects', seen)])
      await assert.rejects(change(), { code: 'out_of_date', message: /Alex/ });
  });

  it('is only for the admin token', async () => {
    for (const method of ['PUT', 'DELETE']) {
      const route = `/v1/accounts/recurly/${system.code}/features/sso`;
      assert.equal((await request(system, method, route, { token: system.env.BILLHOOK_SUPPORT_TOKEN })).status, 403);
    }
  });

  it("has the features file's limits on names and values", async () => {
    await set('seats_bonus', 1);
    for (const [name, value, body, message] of [
      ['a%20b', 1, {}, /name: is no feature's name/],
      ['__proto__', 1, {}, /name: is no feature's name/],
      ['x'.repeat(65), 1, {}, /name: is no feature's name/],
      ['SSO', true, {}, /differs from sso only in letter case/],
      ['Seats_Bonus', 1, {}, /differs from seats_bonus only in letter case/],
      ['sso', false, {}, /value: must be true, or a number.*use 0/],
      ['projects', -1, {}, /value: must be/],
      ['projects', 1e16, {}, /value: must be/],
      ['projects', '500', {}, /value: must be/],
      ['projects', { each: 5 }, {}, /value: must be/],
      ['projects', 5, { until: day('01-09') }, /must be in the future/],
      ['projects', 5, { until: day('02-01'), forSeconds: 5 }, /cannot go with until/],
    ])
      await assert.rejects(set(name, value, body), { code: 'invalid_request', message });
    assert.equal((await set('constructor', 0.5)).features.constructor, 0.5);
  });

  describe('on the command line', () => {
    it('is set, shown and unset', async () => {
      const { code } = system;
      const first = await succeeds(`features set ${code} projects 500 --reason Contract --actor Sam`);
      assert.equal(first.stderr, '');
      await succeeds(`features set ${code} sso true --for 14d --reason Trial --actor Sam`);
      const { stdout } = await succeeds(`show ${code}`);
      assert.match(stdout, /Features +export, projects 500, sso\n/);
      assert.match(
        stdout,
        /Set projects to 500, by Sam: Contract\n +Set sso to true until 2027-01-24 .*, by Sam: Trial\n/,
      );
      assert.match((await succeeds(`timeline ${code}`)).stdout, /custom_feature\.set .*Set projects to 500/);
      assert.match(
        (await succeeds(`features set ${code} projects 5 --reason Less`)).stderr,
        /This replaces: Set projects to 500/,
      );
      assert.match((await succeeds(`features unset ${code} sso`)).stderr, /Removed: Set sso to true/);
      assert.match((await succeeds(`features unset ${code} sso`)).stderr, /had no custom feature sso/);
    });

    it('warns of a name that the file does not know, and of an account with no access', async () => {
      await has({ paid: ended('01-05') });
      const { stderr } = await succeeds(`features set ${system.code} projcts 500 --reason Contract`);
      assert.match(stderr, /The feature projcts is unknown/);
      assert.match(stderr, /has no access/);
    });

    it('is shown as having no effect while the account has no access', async () => {
      await set('projects', 500);
      await has({ paid: unpaid });
      const { stdout } = await succeeds(`show ${system.code}`);
      assert.match(stdout, /Set projects to 500, by Sam: A ticket \(no effect without access\)\n/);
    });

    it('is not left in force without an error by an unset in another letter case', async () => {
      await set('projects', 500);
      await fails(`features unset ${system.code} Projects`, /differs from projects only in letter case/);
    });

    it('refuses a mistyped account or value', async () => {
      await fails('features set acm projects 500 --reason Contract', /known as acm\. Nothing was changed/);
      await fails('features unset acm projects', /known as acm\. Nothing was changed/);
      for (const value of ['false', '1,000', '0x10', ''])
        await fails(['features', 'set', system.code, 'sso', value, '--reason', 'r'], /Write true, or a number/);
    });

    it('is named when an add-on is granted with no plan', () =>
      fails(`grant ${system.code} --add-on sso --for 14d --reason Trial`, /features set.*--plan/));
  });
});
