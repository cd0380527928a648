import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startReceiver } from '../../src/dev/fake-providers/receiver.js';
import { only } from '../../src/store/rows.js';
import type { Bench } from '../bench.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT, replyOf } from '../billhook.js';
import { paying } from '../customers.js';
import { FEATURES } from '../features-file.js';
import { importAndStartWorkflows } from '../import.js';
import { median, postAll, untilCount } from '../load.js';
import { figure, type Row } from '../report.js';
import { seedAccounts } from '../seed.js';

const MOST_TIMES = 3;
const QUIET_SIGNUPS = 8;

export async function features({ rig, scaled }: Bench): Promise<Row[]> {
  const accounts = scaled(100_000);
  const deployment = await deployBillhook(rig, 'features', PRODUCTION_RATE_LIMIT, paying(1));
  const { pool, simulator, env } = deployment;
  await importAndStartWorkflows(deployment);
  await seedAccounts(pool, accounts);
  const [api, ingress, worker] = await Promise.all([
    deployment.startApi(),
    deployment.startIngress(),
    deployment.startWorker(),
  ]);
  const receiver = await rig.supervisor.manage(startReceiver, ({ close }) => close());
  const added = await api.ask('/v1/endpoints', { url: receiver.url, events: ['access.changed'] });
  receiver.secret = replyOf<{ secret: string }>(added).secret;

  let signups = 0;
  /** The seconds from the POST until the receiver has its `access.changed`. */
  async function signUp(): Promise<number> {
    const account = `signup-${++signups}`;
    simulator.site.subscribe({ account });
    const created = simulator.site.takeNotifications().filter(({ type }) => type === 'subscription.created');
    const began = performance.now();
    await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, created);
    await untilCount('events received', 1, () => receiver.events.filter(({ data }) => data.account === account).length);
    const seconds = (performance.now() - began) / 1000;
    await sleep(1000);
    return seconds;
  }
  const count = async (rows: string): Promise<number> =>
    only((await pool.query<{ n: number }>(`select count(*)::int n from ${rows}`)).rows).n;
  const behind = (): Promise<number> => count('billhook.accounts where features_version = 0');
  async function signUpUntil(left: number): Promise<number[]> {
    const latencies = [];
    do latencies.push(await signUp());
    while ((await behind()) > left && latencies.length < 1000);
    return latencies;
  }

  await signUp();
  const quiet = [];
  while (quiet.length < QUIET_SIGNUPS) quiet.push(await signUp());

  const began = performance.now();
  const applied = await api.ask('/v1/features', FEATURES, 'PUT');
  assert.equal(replyOf<{ accounts: number }>(applied).accounts, accounts + signups + 1);
  const busy = await signUpUntil(accounts / 2);
  await worker.stop();
  const leftAtRestart = await behind();
  await deployment.startWorker();
  // This signup is not counted, because it waits for the new worker to load its workflows.
  await signUp();
  busy.push(...(await signUpUntil(0)));
  const seconds = (performance.now() - began) / 1000;

  const announced = "billhook.events where type = 'access.changed' and account like 'seeded-%'";
  assert.deepEqual(
    [await behind(), await count(announced), await count(`(select distinct account from ${announced}) told`)],
    [0, accounts, accounts],
  );
  const times = median(busy) / median(quiet);
  return [
    {
      measure: `A features file applied to ${figure(accounts)} accounts: a signup meanwhile, from POST to event`,
      target: `resumes; within ${MOST_TIMES} times its quiet latency`,
      billhook: `median ${figure(median(busy))} s (${figure(times)} times), slowest ${figure(Math.max(...busy))} s; the call took ${figure(applied.seconds)} s, and queueing every event ${figure(seconds)} s`,
      comparison: `quiet: median ${figure(median(quiet))} s, slowest ${figure(Math.max(...quiet))} s`,
      met: leftAtRestart > 0 && times <= MOST_TIMES,
      method:
        'The worker is restarted halfway through a features file, and each account must get exactly one event. The signups go ' +
        "to the same endpoint as the file's events, which are still being delivered when the scenario ends.",
    },
  ];
}
