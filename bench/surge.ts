/** Renews known subscriptions, posts what Recurly would, and measures what it takes to commit it all. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import type { RecurlyNotification } from '../src/simulator/recurly/simulator.js';
import { assertStoreMatchesSite, countNotifications, type Deployment } from './deployment.js';
import { costSince, TIMEOUT_MS, untilIdle, untilRouted, type TemporalCost } from './executions.js';
import { post, secondsOf } from './load.js';
import { say, type Rig } from './rig.js';
import { cpuSeconds, peakResidentMb } from './usage.js';

export const SENDERS = 8;
const MOST_SENDS = 30;
const POLL_MS = 100;
const RESET_IN_SECONDS = 15;

export const parts = ['Temporal server', 'worker', 'ingress', 'PostgreSQL', 'load and simulator'] as const;
type ByPart = Record<(typeof parts)[number], number>;

export interface SurgePlan {
  title: string;
  deployment: Deployment;
  uuids: string[];
  /** Recurly answers 429 until every notification is acknowledged. */
  rateLimited?: boolean;
}

export interface Surge extends TemporalCost {
  title: string;
  uuids: string[];
  notifications: number;
  /** From the first POST until the last notification is committed. */
  seconds: number;
  resent: number;
  requests: number;
  refusedRequests: number;
  cpuSeconds: ByPart;
  workerPeakMb: number;
}

export async function runSurge(rig: Rig, { title, deployment, uuids, rateLimited }: SurgePlan): Promise<Surge> {
  const { client, simulator, env } = deployment;
  say(`${title}: ${uuids.length} renewals`);
  // New processes: after a quiet month no workflow is cached, and the peak memory must be this surge's own.
  const ingress = await deployment.startIngress();
  const worker = await deployment.startWorker();
  const readCpu = (): ByPart => ({
    'Temporal server': cpuSeconds(rig.temporal.pid),
    worker: cpuSeconds(worker.pid),
    ingress: cpuSeconds(ingress.pid),
    PostgreSQL: cpuSeconds(rig.postgresPid),
    'load and simulator': (process.cpuUsage().user + process.cpuUsage().system) / 1e6,
  });

  for (const uuid of uuids) simulator.site.renew(uuid);
  const notifications = simulator.site.takeNotifications();
  const runsBefore = await untilIdle(client, uuids);
  const { done: doneBefore } = await countNotifications(deployment);
  const requestsBefore = simulator.requests.length;
  const cpuBefore = readCpu();
  const since = new Date();

  let resent = 0;
  const seconds = await secondsOf(async () => {
    if (rateLimited) simulator.intercept(() => ({ status: 429, resetInSeconds: RESET_IN_SECONDS }));
    const resends = await pMap(notifications, (each) => deliver(ingress.url, env.RECURLY_WEBHOOK_SECRET, each), {
      concurrency: SENDERS,
    });
    resent = resends.reduce((sum, count) => sum + count, 0);
    simulator.intercept(undefined);
    say(`  ${notifications.length} notifications acknowledged`);
    await untilCommitted(deployment, doneBefore + notifications.length);
  });
  say(`  committed in ${seconds.toFixed(1)} s`);
  await assertStoreMatchesSite(deployment);

  // The workflows still have their last tasks to finish, and those are part of the cost.
  await untilRouted(client, since, notifications.length);
  const runsAfter = await untilIdle(client, uuids);
  const cpu = readCpu();
  for (const part of parts) cpu[part] -= cpuBefore[part];
  const workerPeakMb = peakResidentMb(worker.pid);
  await Promise.all([ingress.stop(), worker.stop()]);

  const requests = simulator.requests.slice(requestsBefore);
  return {
    ...(await costSince(client, since, runsBefore, runsAfter)),
    title,
    uuids,
    notifications: notifications.length,
    seconds,
    resent,
    requests: requests.length,
    refusedRequests: requests.filter(({ status }) => status === 429).length,
    cpuSeconds: cpu,
    workerPeakMb,
  };
}

/** Returns how many times it had to be sent again. */
async function deliver(url: string, secret: string, notification: RecurlyNotification): Promise<number> {
  for (let resends = 0; resends < MOST_SENDS; resends++) {
    const { status, body } = await post(url, secret, notification);
    if (status === 200) return resends;
    assert.equal(status, 503, `The ingress answered ${status}: ${body}`);
    await sleep(1000);
  }
  throw new Error(`The ingress answered 503 to one notification ${MOST_SENDS} times.`);
}

/** Polls at a steady pace, since a back-off would be added to the time measured. */
async function untilCommitted(deployment: Deployment, total: number): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const { done, failed } = await countNotifications(deployment);
    assert.equal(failed, 0, `${failed} notifications were marked failed.`);
    if (done === total) return;
    assert.ok(Date.now() < deadline, `${total - done} notifications were never committed.`);
    await sleep(POLL_MS);
  }
}
