/** Renews known subscriptions, posts what Recurly would, and measures what it takes to commit it all. */
import { assertStoreMatchesSite, countCommitted, untilCommitted, type Deployment } from './deployment.js';
import { costSince, untilIdle, untilRouted, type TemporalCost } from './executions.js';
import { postAll, secondsOf } from './load.js';
import { say, type Rig } from './rig.js';
import { cpuSeconds, peakResidentMb } from './usage.js';

export const parts = ['Temporal server', 'worker', 'ingress', 'PostgreSQL', 'load and simulator'] as const;
type ByPart = Record<(typeof parts)[number], number>;

export interface SurgeOptions {
  title: string;
  deployment: Deployment;
  /** Whether to read every history afterwards, which is slow. */
  readHistories?: boolean;
  /** Wraps the posting. Both functions return how many notifications they have posted in all. */
  around?: (postRenewals: () => Promise<number>, ingressUrl: string) => Promise<number>;
}

export interface Surge {
  title: string;
  renewals: number;
  notifications: number;
  /** From the first POST until the last notification is committed. */
  seconds: number;
  /** Epoch milliseconds. */
  committedAt: number;
  resent: number;
  requests: number;
  refusedRequests: number;
  cpuSeconds: ByPart;
  workerPeakMb: number;
  temporal?: TemporalCost;
}

export async function runSurge(rig: Rig, { title, deployment, readHistories, around }: SurgeOptions): Promise<Surge> {
  const { client, simulator, env, due } = deployment;
  say(`${title}: ${due.length} renewals`);
  // New processes: after a quiet month no workflow is cached, and the peak memory must be this surge's own.
  const [ingress, worker] = await Promise.all([deployment.startIngress(), deployment.startWorker()]);
  const readCpu = (): ByPart => ({
    'Temporal server': cpuSeconds(rig.temporal.pid),
    worker: cpuSeconds(worker.pid),
    ingress: cpuSeconds(ingress.pid),
    PostgreSQL: cpuSeconds(rig.postgresPid),
    'load and simulator': (process.cpuUsage().user + process.cpuUsage().system) / 1e6,
  });

  const runsBefore = readHistories ? await untilIdle(client, due) : [];
  for (const uuid of due) simulator.site.renew(uuid);
  const notifications = simulator.site.takeNotifications();
  const doneBefore = await countCommitted(deployment);
  const requestsBefore = simulator.requests.length;
  const cpuBefore = readCpu();
  const since = new Date();

  let resent = 0;
  let posted = 0;
  async function postRenewals(): Promise<number> {
    resent = await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, notifications);
    say(`  ${notifications.length} notifications acknowledged`);
    return notifications.length;
  }
  const seconds = await secondsOf(async () => {
    posted = await (around ? around(postRenewals, ingress.url) : postRenewals());
    await untilCommitted(deployment, doneBefore + posted);
  });
  const committedAt = Date.now();
  say(`  committed in ${seconds.toFixed(1)} s`);
  await assertStoreMatchesSite(deployment);

  // The workflows still have their last tasks to finish, and those are part of the cost.
  await untilRouted(client, since, posted);
  const runsAfter = await untilIdle(client, due);
  const cpu = readCpu();
  for (const part of parts) cpu[part] -= cpuBefore[part];
  const workerPeakMb = peakResidentMb(worker.pid);
  await Promise.all([ingress.stop(), worker.stop()]);

  const requests = simulator.requests.slice(requestsBefore);
  return {
    title,
    renewals: due.length,
    notifications: notifications.length,
    seconds,
    committedAt,
    resent,
    requests: requests.length,
    refusedRequests: requests.filter(({ status }) => status === 429 || status === 503).length,
    cpuSeconds: cpu,
    workerPeakMb,
    temporal: readHistories ? await costSince(client, since, runsBefore, runsAfter) : undefined,
  };
}
