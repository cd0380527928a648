/** `npm run histories` plays every workflow, and replaces the histories in unreleased/ with theirs. */
import { rmSync } from 'node:fs';
import { allRuns, untilIdle } from '../support/histories.js';
import { startSystem, until } from '../support/system.js';
import { mochaGlobalTeardown } from '../support/temporal.js';
import { saveHistory } from './save.js';

const system = await startSystem({
  prepare({ site }) {
    site.subscribe({ account: 'imported', agoSeconds: 60 });
    site.expire(site.subscribe({ account: 'erased', agoSeconds: 60 }).uuid);
  },
});
try {
  await play();
  await save();
} finally {
  await system.stop();
  await mochaGlobalTeardown();
}

async function play() {
  const { site, simulator, api } = system;
  const receiver = await system.addReceiver(['subscription.past_due']);
  const answers = [{ status: 500 }, { status: 503, headers: { 'retry-after': '3600' } }, { status: 204 }];
  receiver.answer = () => answers.shift();

  // A renewal through an outage, so that local activities fall back to regular ones.
  const { uuid } = await system.subscribe({ account: 'acme' });
  site.renew(uuid, { declined: true });
  let failures = 2;
  simulator.intercept(() => (failures-- > 0 ? { status: 503 } : undefined));
  await system.notifyOnly('subscription.renewed');
  await until('the delivery waits', () => answers.length === 1);
  await api.call('POST', `/endpoints/${receiver.id}/retry`);
  await system.lifecycle(uuid).signal('cancel', { actor: 'support' });
  await untilIdle(system.lifecycle(uuid));
  site.pay(uuid);
  await system.notifyOnly('payment.succeeded');

  const timed = await system.subscribe({ account: 'timed', periodSeconds: 4, autoRenew: false });
  const clock = setInterval(() => site.tick(), 200);
  await system.lifecycle(timed.uuid).result();
  clearInterval(clock);

  const missing = JSON.stringify({ id: 'none', object_type: 'payment', event_type: 'failed' });
  await system.untilProcessed([await system.recurly.send({ id: 'missing', body: missing })]);
  await api.call('POST', '/accounts/recurly/acme/refresh');
  for (const inMs of [60_000, 3000]) {
    const body = {
      access: false,
      until: new Date(Date.now() + inMs).toISOString(),
      actor: 'support',
      reason: 'A dispute',
    };
    await api.call('PUT', '/accounts/recurly/acme/override', { body });
  }
  await system.client.workflow.getHandle(`recurly:override:${system.label('acme')}`).result();
  await api.call('PUT', '/features', { body: { plans: { pro: { projects: 5 } } } });
  await system.client.workflow.getHandle('job:apply-features').result();
  const backfilled = await system.addReceiver(['access.changed']);
  await api.call('POST', `/endpoints/${backfilled.id}/backfill`);
  await system.client.workflow.getHandle((await api.call('POST', '/rekey')).id).result();
  await system.client.workflow
    .getHandle(`job:erase:${(await api.call('DELETE', '/accounts/recurly/erased')).erasure.id}`)
    .result();
  await system.reconcile({ announce: true });
  await system.reconcile({ full: true });
  simulator.intercept(() => ({ status: 500 }));
  await system.reconcile();
}

async function save() {
  const runs = (await allRuns(system.client)).sort((a, b) => a.startTime - b.startTime);
  rmSync(new URL('unreleased', import.meta.url), { recursive: true, force: true });
  for (const [n, { type, workflowId, history }] of runs.entries())
    saveHistory(`${type}-${n}`, { workflowId, history }, 'unreleased');
}
