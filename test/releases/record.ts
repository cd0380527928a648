/**
 * `npm run record-release` saves what this version stores, caught in a Recurly outage: the database, the API's answers
 * about it, and the histories of the workflows under way. It needs PostgreSQL's programs.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { defaultPayloadConverter } from '@temporalio/common';
import { startPostgres } from '../../chaos/postgres.js';
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { saveHistory, version } from '../histories/save.js';
import { untilIdle } from '../support/histories.js';
import { path } from '../support/path.js';
import { startSystem, until } from '../support/system.js';
import { mochaGlobalTeardown } from '../support/temporal.js';
import { idsOf } from './ids.js';

const EMAIL = 'zoë+billing@example.com';
/** The API judges an override by the clock. */
const FAR_OFF = '2099-01-01T00:00:00Z';

const folder = new URL(`${version}/`, import.meta.url);
if (existsSync(folder)) throw new Error(`${version} is already recorded. Raise the version in package.json first.`);

const postgres = await startPostgres();
const system = await startSystem({
  env: { DATABASE_URL: postgres.url },
  prepare: ({ site }) => site.subscribe({ account: 'imported', agoSeconds: 86_400 }),
});
const { site, simulator, api, client } = system;
try {
  await playRecurly();
  const rebatePayRouting = await playRebatePay();
  await playFailures();
  const { secret, delivery } = await playDeliveries();
  const override = await playOverrides();
  await playAdministration();
  const runs = await playReconciles();
  const { recurlyIds, ...retrying } = await playOutage();

  const answers = await readAnswers(runs);
  const dump = dumpStore();
  const histories = await readHistories({
    'routeNotification-retrying': retrying.routing,
    'routeNotification-rebatepay': rebatePayRouting,
    'subscriptionLifecycle-retrying': retrying.lifecycle,
    'endpointQueue-waiting': delivery,
    'holdOverride-waiting': override,
    'reconcile-sweeping': retrying.reconcile,
  });
  assert.deepEqual(await readAnswers(runs), answers, 'The store changed while it was dumped. Record again.');

  mkdirSync(folder);
  writeFileSync(new URL('store.sql', folder), dump);
  saveJson('answers.json', answers);
  saveJson('setup.json', {
    encryptionKey: system.env.BILLHOOK_ENCRYPTION_KEY,
    endpointSecret: secret,
    recurlyIds,
    erased: 'erased',
  });
  for (const [name, run] of histories) saveHistory(name, run);
} finally {
  await system.stop();
  await Promise.all([mochaGlobalTeardown(), postgres.stop()]);
}

async function playRecurly() {
  const addOns = [{ code: 'storage', quantity: 2 }];
  const acme = await system.subscribe({ account: 'acme', plan: 'team', quantity: 5, addOns });
  site.renew(acme.uuid);
  await system.notifyOnly('payment.succeeded');
  site.refund(acme.uuid);
  await system.notifyOnly('payment.refunded');
  const body = { actor: "Pat O'Brien", reason: 'The customer says "we paid"' };
  await api.call('POST', `/subscriptions/recurly/${acme.uuid}/signals/payment`, { body });
  await untilIdle(system.lifecycle(acme.uuid));

  const late = await system.subscribe({ account: 'john.smith' });
  site.renew(late.uuid, { declined: true });
  await system.notifyOnly('payment.failed');

  await system.subscribe({ account: EMAIL, trialSeconds: 14 * 86_400 });

  site.cancel((await system.subscribe({ account: 'leaving' })).uuid);
  await system.notifyOnly('subscription.canceled');
  site.expire((await system.subscribe({ account: 'gone' })).uuid);
  await system.notifyOnly('subscription.expired');
}

async function playRebatePay() {
  const lives = {
    active: ['subscription.created', 'payment.failed', 'payment.succeeded', 'refund.succeeded'],
    late: ['subscription.created', 'payment.failed'],
    leaving: ['subscription.created', 'subscription.canceled'],
    gone: ['subscription.created', 'subscription.ended'],
  };
  const records = [];
  for (const [name, types] of Object.entries(lives)) {
    for (const [step, type] of types.entries()) {
      const money = !type.startsWith('subscription.') && { amount: 12.5, currency: 'eur' };
      const data = { subscriptionId: `sub_${name}`, customerId: `cus_${name}`, priceId: 'pro', ...money };
      const createdAt = new Date(Date.now() - (10 - step) * 60_000);
      records.push(
        ...(await system.untilProcessed([
          await system.rebatePay.send(rebatePayNotification(type, data, { createdAt })),
        ])),
      );
    }
  }
  return records[0].id;
}

async function playFailures() {
  const body = JSON.stringify({ id: 'none', object_type: 'payment', event_type: 'failed' });
  await system.untilProcessed([
    await system.recurly.send({ id: 'missing', body }),
    await system.rebatePay.send(rebatePayNotification('subscription.created', { object: { id: 'sub_elsewhere' } })),
  ]);
}

async function playDeliveries() {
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

async function playOverrides() {
  const set = (code, body) =>
    api.call('PUT', path`/accounts/recurly/${code}/override`, { body: { until: FAR_OFF, actor: 'support', ...body } });
  await set('gone', { access: true, plan: 'pro', reason: 'A partner' });
  await set(EMAIL, { access: false, reason: 'A dispute' });
  const { label } = await api.call('GET', path`/accounts/recurly/${EMAIL}/links`);
  return `recurly:override:${label}`;
}

/** A features file, an erasure, and an endpoint of each kind that is not a plain URL. */
async function playAdministration() {
  const plans = { pro: { projects: 5 }, team: { projects: true, storage_gb: { each: 10 } } };
  await api.call('PUT', '/features', { body: { everyone: { projects: 1 }, plans } });
  await client.workflow.getHandle('job:apply-features').result();

  site.expire((await system.subscribe({ account: 'erased' })).uuid);
  await system.notifyOnly('subscription.expired');
  const { erasure } = await api.call('DELETE', '/accounts/recurly/erased');
  await client.workflow.getHandle(`job:erase:${erasure.id}`).result();

  const workflow = { type: 'onPause', taskQueue: 'app', namespace: 'default' };
  await api.call('POST', '/endpoints', { body: { workflow, events: ['subscription.paused'] } });
  const { id } = await system.addReceiver(['subscription.paused']);
  await api.call('POST', `/endpoints/${id}/rotate`, { body: {} });
  await api.call('PATCH', `/endpoints/${id}`, { body: { paused: true } });
}

/** One run that finds drift, and one that fails. */
async function playReconciles() {
  site.subscribe({ account: 'unheard' });
  site.takeNotifications();
  const drifted = await system.reconcile();
  simulator.intercept(() => ({ status: 500 }));
  const failed = await system.reconcile();
  simulator.intercept(undefined);
  return [drifted.id, failed.id];
}

/** One account pays and another cancels, and Recurly will tell of neither. The test plays the same two steps. */
async function playOutage() {
  const canceling = await system.subscribe({ account: 'canceled-in-outage' });
  await until('one delivery is left', async () => (await system.status()).pending.deliveries === 1);

  const never = new Promise(() => undefined);
  simulator.intercept(({ query }) => (query.state === 'failed' ? { hold: never } : undefined));
  const { id: reconcile } = await api.call('POST', '/reconcile', { body: { full: true } });
  await until('the sweep is held', () => simulator.requests.at(-1).query.state === 'failed');
  simulator.intercept(({ query }) => (query.state ? { hold: never } : { status: 503 }));

  site.cancel(canceling.uuid);
  const paying = site.subscribe({ account: 'paid-in-outage' });
  const sent = site.takeNotifications();
  const send = async (type) =>
    JSON.parse((await system.recurly.send(sent.find((each) => each.type === type))).body).workflowId;
  const routing = await send('payment.succeeded');
  await send('subscription.canceled');

  const lifecycle = system.lifecycle(canceling.uuid).workflowId;
  for (const id of [routing, lifecycle])
    await until(`${id} is retrying`, async () => (await pendingActivity(id))?.attempt > 1);
  await until('the sweep has a checkpoint', async () => (await pendingActivity(reconcile))?.heartbeatDetails);
  return { routing, lifecycle, reconcile, recurlyIds: idsOf(site, [canceling, paying]) };
}

async function pendingActivity(workflowId) {
  return (await client.workflow.getHandle(workflowId).describe()).raw.pendingActivities[0];
}

/** Temporal keeps an activity's last heartbeat beside the history, and hands it to the next attempt. */
function readHistories(workflowIds) {
  return Promise.all(
    Object.entries(workflowIds).map(async ([name, workflowId]) => {
      const [payload] = (await pendingActivity(workflowId))?.heartbeatDetails?.payloads ?? [];
      const heartbeatDetails = payload && defaultPayloadConverter.fromPayload(payload);
      return [
        name,
        { workflowId, heartbeatDetails, history: await client.workflow.getHandle(workflowId).fetchHistory() },
      ];
    }),
  );
}

/** By the path that was asked. */
async function readAnswers(runs) {
  const subscriptions = await system.list('/subscriptions');
  const routes = [
    ...['/subscriptions', '/notifications', '/events', '/deliveries', '/endpoints'].map((list) => `${list}?limit=1000`),
    ...subscriptions.flatMap(({ provider, account }) =>
      ['access', 'timeline'].map((what) => path`/accounts/${provider}/${account}/${what}`),
    ),
    path`/accounts/recurly/${EMAIL}/links`,
    ...['john.smith', 'sub_late', '1002'].map((text) => `/search?q=${text}`),
    ...runs.map((id) => path`/reconcile/${id}`),
    '/accounts?limit=1000',
    '/features',
    '/status',
  ];
  const answers = {};
  for (const route of routes) answers[route] = await api.call('GET', route);
  delete answers['/status'].now;
  for (const endpoint of answers['/endpoints?limit=1000'].data) delete endpoint.oldSecretUntil;
  return answers;
}

/** Without psql's own commands and the session's settings, which not every version of PostgreSQL knows. */
function dumpStore() {
  const options = ['--no-owner', '--no-privileges', '--column-inserts', '--rows-per-insert=1000'];
  return execFileSync('pg_dump', [...options, postgres.url], { encoding: 'utf8', env: { ...process.env, PGTZ: 'UTC' } })
    .replace(/^(--|\\|SET |SELECT pg_catalog\.set_config).*\n/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .concat('\n');
}

function saveJson(name, value) {
  writeFileSync(new URL(name, folder), `${JSON.stringify(value, null, 2)}\n`);
}
