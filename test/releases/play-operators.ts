/** What operators do before a release is recorded. */
import assert from 'node:assert/strict';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { path } from '../support/path.js';
import { until } from '../support/system.js';
import { EMAIL } from './play-providers.js';

/** The API judges an override and a custom feature by the clock. The tests let each of these times pass in turn. */
const [FAR_OFF, FURTHER_OFF] = ['2099-01-01T00:00:00Z', '2099-06-01T00:00:00Z'];

export async function playDeliveries(system) {
  const { site } = system;
  await system.addReceiver(['access.changed', 'subscription.*']);
  const removed = await system.addReceiver(['access.changed']);
  removed.answer = () => ({ status: 410 });
  const down = await system.addReceiver(['subscription.canceled']);
  const answers = [{ status: 500 }, { status: 503, headers: { 'retry-after': '3600' } }];
  down.answer = () => answers.shift();

  site.cancel((await system.subscribe({ account: 'announced' })).uuid);
  await system.notifyOnly('subscription.canceled');
  await until('a delivery has failed twice', async () =>
    (await system.list('/deliveries', { endpoint: down.id })).find(({ attempts }) => attempts.length === 2),
  );
  return { secret: down.secret, delivery: `endpoint:${down.id}` };
}

export async function playOverrides(system) {
  const { api } = system;
  const set = (code, body) =>
    api.call('PUT', path`/accounts/recurly/${code}/override`, { body: { until: FAR_OFF, actor: 'support', ...body } });
  await set('gone', { access: true, plan: 'pro', reason: 'A partner' });
  await set(EMAIL, { access: false, reason: 'A dispute' });
  await set('restored', { access: true, until: FURTHER_OFF, reason: 'A transfer is on its way' });
  const { label } = await api.call('GET', path`/accounts/recurly/${EMAIL}/links`);
  return `recurly:override:${label}`;
}

/** A features file, an erasure, and an endpoint of each kind that is not a plain URL. */
export async function playAdministration(system) {
  const { site, api, client } = system;
  const plans = { pro: { projects: 5 }, team: { projects: true, storage_gb: { each: 10 } } };
  await api.call('PUT', '/features', { body: { everyone: { projects: 1 }, plans } });
  await client.workflow.getHandle('job:apply-features').result();

  site.expire((await system.subscribe({ account: 'erased' })).uuid);
  await system.notifyOnly('subscription.expired');
  const { erasure } = await api.call('DELETE', '/accounts/recurly/erased');
  await client.workflow.getHandle(`job:erase:${erasure.id}`).result();

  const workflow = { type: 'onPause', taskQueue: 'app', namespace: 'default' };
  await api.call('POST', '/endpoints', { body: { workflow, events: ['subscription.paused'] } });
  const perEvent = { ...workflow, type: 'onResume', per: 'event' };
  await api.call('POST', '/endpoints', { body: { workflow: perEvent, events: ['subscription.resumed'] } });
  const { id } = await system.addReceiver(['subscription.paused']);
  await api.call('POST', `/endpoints/${id}/rotate`, { body: {} });
  await api.call('PATCH', `/endpoints/${id}`, { body: { paused: true } });
}

/** Custom features with an end, with none, and after their ends. It needs the features file. */
export async function playCustomFeatures(system) {
  const set = (code, name, body) =>
    system.api.call('PUT', path`/accounts/recurly/${code}/features/${name}`, {
      body: { actor: 'sales', reason: 'A contract', ...body },
    });
  await set('acme', 'projects', { value: 50 });
  await set('acme', 'storage_gb', { value: 500, until: FURTHER_OFF });
  await set('changing', 'projects', { value: 7, forSeconds: 1 });
  await system.client.workflow.getHandle(`recurly:override:${system.label('changing')}`).result();
}

/** Returns requests with an idempotency key. Each has been undone since, so a repeat that counted would show. */
export async function playKeyedRequests({ api }) {
  const by = { actor: 'sam', reason: 'A ticket' };
  const requests = [
    { route: '/accounts/recurly/pausing/override', body: { access: false, ...by }, key: 'block-1' },
    { route: '/accounts/recurly/pausing/features/projects', body: { value: 9, ...by }, key: 'feature-1' },
  ];
  for (const { route, body, key } of requests) {
    await api.call('PUT', route, { body, headers: { 'idempotency-key': key } });
    await api.call('DELETE', route, { body: by });
  }
  return requests;
}

export async function playSignIn({ service, env }) {
  const [name, token] = ['Zoë Support', env.BILLHOOK_SUPPORT_TOKEN];
  const body = new URLSearchParams({ name, token });
  const answer = await fetch(`${service.apiUrl}/console/sign-in`, { method: 'POST', body, redirect: 'manual' });
  assert.equal(answer.status, 303);
  return { name, token, cookie: answer.headers.getSetCookie()[0].split(';')[0] };
}

/** One run that finds drift, and one that fails. */
export async function playReconciles(system) {
  const { site, simulator } = system;
  site.subscribe({ account: 'unheard' });
  site.takeNotifications();
  const drifted = await system.reconcile();
  simulator.intercept(() => ({ status: 500 }));
  const failed = await system.reconcile();
  simulator.intercept(undefined);
  return [drifted.id, failed.id];
}

/**
 * A grant is cleared while the worker has another site's key, so billhook withholds the denial. Returns the account's
 * code. Any reconcile but a dry run would send the denial, so the Schedule is paused, and no later one may end.
 */
export async function playWrongKey(system) {
  const { simulator } = system;
  const [code, by] = ['withheld', { actor: 'support', reason: 'A mistake' }];
  const route = `/accounts/recurly/${code}/override`;
  system.site.expire((await system.subscribe({ account: code })).uuid);
  await system.notifyOnly('subscription.expired');
  await system.api.call('PUT', route, { body: { access: true, plan: 'pro', ...by } });
  await system.client.schedule.getHandle('reconcile').pause();

  async function checkKey() {
    await system.reconcile({ dryRun: true });
    return (await system.status()).recurly.problem;
  }
  const other = await startRecurlySimulator();
  try {
    other.site.goLive();
    await system.restart({ RECURLY_API_URL: other.url, RECURLY_API_KEY: other.apiKey });
    assert.match(await checkKey(), /belongs to/);
    await system.api.call('DELETE', route, { body: by });
    await system.restart({ RECURLY_API_URL: simulator.url, RECURLY_API_KEY: simulator.apiKey });
  } finally {
    await other.close();
  }
  assert.equal(await checkKey(), null);
  return code;
}

/** A paused endpoint for each kind of workflow, and an event that waits for both. Returns the endpoints' ids. */
export async function playPausedWorkflows(system) {
  const ids = {};
  for (const [per, type] of Object.entries({ account: 'onTrial', event: 'onSignUp' })) {
    const workflow = { type, taskQueue: 'app', namespace: 'default', per };
    const { id } = await system.api.call('POST', '/endpoints', {
      body: { workflow, events: ['subscription.started'] },
    });
    await system.api.call('PATCH', `/endpoints/${id}`, { body: { paused: true } });
    ids[per] = id;
  }
  await system.subscribe({ account: 'awaited' });
  return ids;
}
