/**
 * `npm run record-release` saves what this version stores, caught in a Recurly outage: the database, the API's answers
 * about it, and the histories of the workflows under way. It needs PostgreSQL's programs.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { defaultPayloadConverter } from '@temporalio/common';
import { startPostgres } from '../../chaos/postgres.js';
import { startRebatePaySimulator } from '../../src/dev/fake-providers/rebatepay/simulator.js';
import { saveHistory, version } from '../histories/save.js';
import { startSystem } from '../support/system.js';
import { mochaGlobalTeardown } from '../support/temporal.js';
import * as operators from './play-operators.js';
import { pendingActivity, playOutage } from './play-outage.js';
import * as providers from './play-providers.js';
import { readAnswers } from './read-answers.js';

const folder = new URL(`${version}/`, import.meta.url);
if (existsSync(folder)) throw new Error(`${version} is already recorded. Raise the version in package.json first.`);

const postgres = await startPostgres();
const rebatePay = await startRebatePaySimulator();
const system = await startSystem({
  env: {
    DATABASE_URL: postgres.url,
    BILLHOOK_SUPPORT_TOKEN: 'the-support-token-of-a-recorded-release',
    REBATEPAY_API_URL: rebatePay.url,
    REBATEPAY_API_KEY: rebatePay.apiKey,
  },
  prepare: ({ site }) => site.subscribe({ account: 'imported', agoSeconds: 86_400 }),
});
try {
  await providers.playRecurly(system);
  await providers.playSchedules(system);
  await providers.playDebts(system);
  await providers.playAppStores(system);
  const rebatePayRouting = await providers.playRebatePay(system);
  await providers.playImport(system);
  await providers.playFailures(system);
  const { secret, delivery } = await operators.playDeliveries(system);
  const override = await operators.playOverrides(system);
  await operators.playAdministration(system);
  await operators.playCustomFeatures(system);
  const keyedRequests = await operators.playKeyedRequests(system);
  const session = await operators.playSignIn(system);
  const deadLetters = await providers.playDeadLetters(system, rebatePay);
  const runs = await operators.playReconciles(system);
  const withheld = await operators.playWrongKey(system);
  const pausedWorkflows = await operators.playPausedWorkflows(system);
  const { recurlyIds, ...retrying } = await playOutage(system);

  const answers = await readAnswers(system, runs);
  const dump = dumpStore();
  const histories = await readHistories({
    'routeNotification-retrying': retrying.routing,
    'routeNotification-rebatepay': rebatePayRouting,
    'subscriptionLifecycle-retrying': retrying.lifecycle,
    'endpointQueue-waiting': delivery,
    'holdOverride-waiting': override,
    'reconcile-sweeping': retrying.reconcile,
  });
  assert.deepEqual(await readAnswers(system, runs), answers, 'The store changed while it was dumped. Record again.');

  mkdirSync(folder);
  writeFileSync(new URL('store.sql', folder), dump);
  saveJson('answers.json', answers);
  saveJson('setup.json', {
    encryptionKey: system.env.BILLHOOK_ENCRYPTION_KEY,
    endpointSecret: secret,
    recurlyIds,
    erased: 'erased',
    keyedRequests,
    session,
    deadLetters,
    withheld,
    pausedWorkflows,
  });
  for (const [name, run] of histories) saveHistory(name, run);
} finally {
  await system.stop();
  await Promise.all([mochaGlobalTeardown(), postgres.stop(), rebatePay.close()]);
}

/** Temporal keeps an activity's last heartbeat beside the history, and hands it to the next attempt. */
function readHistories(workflowIds) {
  const { client } = system;
  return Promise.all(
    Object.entries(workflowIds).map(async ([name, workflowId]) => {
      const [payload] = (await pendingActivity(client, workflowId))?.heartbeatDetails?.payloads ?? [];
      const heartbeatDetails = payload && defaultPayloadConverter.fromPayload(payload);
      return [
        name,
        { workflowId, heartbeatDetails, history: await client.workflow.getHandle(workflowId).fetchHistory() },
      ];
    }),
  );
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
