import assert from 'node:assert/strict';
import type { Bench } from '../bench.js';
import { replyOf } from '../billhook.js';
import { countRows } from '../deployment.js';
import { addEndpoint } from '../endpoint.js';
import { FEATURES } from '../features-file.js';
import { clock, median, untilCount } from '../load.js';
import { describeLatency, figure, type Row } from '../report.js';
import { seedAccounts } from '../seed.js';
import { startService, timeSignup } from '../service.js';

const MOST_TIMES = 3;
const QUIET_SIGNUPS = 8;

export async function features(bench: Bench): Promise<Row[]> {
  const service = await startService(bench, 'features');
  const { api, pool, worker } = service;
  const endpoint = await addEndpoint(service, 'access.changed');
  let signups = 0;
  function signUp(): Promise<number> {
    signups++;
    return timeSignup(service, endpoint);
  }

  await seedAccounts(pool, bench.scaled(100_000));
  await signUp();
  const quiet = [];
  while (quiet.length < QUIET_SIGNUPS) quiet.push(await signUp());
  const accounts = await countRows(pool, 'billhook.accounts');

  const busy: number[] = [];
  const behind = (): Promise<number> => countRows(pool, 'billhook.accounts where features_version = 0');
  const signUpUntil = (done: number): Promise<void> =>
    untilCount('accounts given the features file', done, async () => {
      busy.push(await signUp());
      return accounts - (await behind());
    });

  const began = clock();
  const applied = await api.ask('/v1/features', FEATURES, 'PUT');
  assert.equal(replyOf<{ accounts: number }>(applied).accounts, accounts);
  await signUpUntil(accounts / 2);
  await worker.stop();
  const leftAtRestart = await behind();
  await service.startWorker();
  // This signup is not counted, because it waits for the new worker to load its workflows.
  await signUp();
  await signUpUntil(accounts);

  const events = accounts + signups;
  const seconds = (await endpoint.inbox.untilReceived(events)) - began;
  await endpoint.assertDelivered({ events, accounts: await countRows(pool, 'billhook.accounts') });
  const times = median(busy) / median(quiet);
  return [
    {
      measure: `A features file applied to ${figure(bench.scaled(100_000))} accounts: a signup meanwhile, from POST to event`,
      target: `resumes; within ${MOST_TIMES} times its quiet latency`,
      billhook: `${describeLatency(busy)} (${figure(times)} times); the call took ${figure(applied.seconds)} s, and the last event arrived after ${figure(seconds)} s`,
      comparison: `quiet: ${describeLatency(quiet)}`,
      met: leftAtRestart > 0 && times <= MOST_TIMES,
      method:
        'The worker is restarted halfway through a features file, and each account must get exactly one event. The signups ' +
        "go to the same endpoint as the file's events.",
    },
  ];
}
