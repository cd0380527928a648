import assert from 'node:assert/strict';
import { operatorOf } from '../cli/in-process.js';
import { until, useSystem } from '../../support/system.js';

describe('a features file in a running service', () => {
  const system = useSystem({
    prepare({ site }) {
      for (let n = 0; n < 6; n++) site.subscribe({ account: `team-${n}`, plan: 'team', agoSeconds: 60 });
      site.subscribe({ account: 'solo', agoSeconds: 60 });
    },
  });
  const { succeeds } = operatorOf(system);
  const apply = (projects) => system.api.call('PUT', '/features', { body: { plans: { team: { projects }, pro: {} } } });
  let receiver;
  const told = (projects) =>
    receiver.events.filter(({ data }) => data.features.projects === projects).map(({ data }) => data.account);
  const TEAMS = Array.from({ length: 6 }, (_, n) => `team-${n}`);

  before(async () => (receiver = await system.addReceiver(['access.changed'])));

  it('reaches the endpoint for each account that it changes, behind a signup that comes later', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    receiver.answer = async ({ data }) => (data.account === 'new' || (await held), { status: 204 });
    await apply(50);
    await system.client.workflow.getHandle('job:apply-features').result();
    await system.subscribe({ account: 'new', plan: 'team' });
    await until('the signup is delivered', () => receiver.events.length > 0);
    release();
    await until('all are delivered', async () => (await system.status()).pending.deliveries === 0);
    assert.deepEqual([receiver.events[0].data.account, [...new Set(told(50))].sort()], ['new', ['new', ...TEAMS]]);
    assert.deepEqual(told(undefined), []);
  });

  it('is taken up by a reconcile when its workflow was lost', async () => {
    await system.restart({}, ['api']);
    await apply(60);
    await system.client.workflow.getHandle('job:apply-features').terminate();
    await system.restart();
    await until('all are told', () => new Set(told(60)).size === TEAMS.length + 1);
  });

  it('has `grant` say when it adds nothing, or names an unknown plan', async () => {
    const remarks = async (words) => (await succeeds(`grant team-0 --for 1d --reason T1 ${words}`.trim())).stderr;
    assert.match(await remarks(''), /adds nothing/);
    assert.doesNotMatch(
      await remarks('--plan team --quantity 3 --add-on sso --add-on disk:2'),
      /adds nothing|is unknown/,
    );
    const { seats, addOns } = await system.access('team-0');
    assert.deepEqual(
      [seats, addOns],
      [
        3,
        [
          { code: 'disk', quantity: 2 },
          { code: 'sso', quantity: 1 },
        ],
      ],
    );
    assert.match(await remarks('--plan taem --no-add-ons'), /The plan taem is unknown/);
    assert.deepEqual((await system.access('team-0')).addOns, []);
  });
});
