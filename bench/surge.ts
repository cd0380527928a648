/** Renews known subscriptions, posts what Recurly would, and measures what it takes to commit it all. */
import { assertStoreMatchesSite, countCommitted, untilCommitted, type Deployment } from './deployment.js';
import type { Endpoint } from './endpoint.js';
import { startMeter, untilIdle, untilRouted, type TemporalCost } from './executions.js';
import { postAll, secondsOf } from './load.js';
import { say, type Rig } from './rig.js';
import { HEARTBEAT, type Calls } from './server-metrics.js';
import { cpuSeconds, peakResidentMb } from './usage.js';

export const parts = ['Temporal server', 'worker', 'ingress', 'PostgreSQL', 'load and simulator'] as const;
type ByPart = Record<(typeof parts)[number], number>;

/** A renewal's four notifications are forwarded, and billhook adds `subscription.renewed`. */
const EVENTS_A_RENEWAL = 5;

export interface SurgeOptions {
  title: string;
  deployment: Deployment;
  /** An endpoint of the deployment that takes every event. */
  endpoint?: Endpoint;
  /** Whether to read every history afterwards, which is slow. */
  readHistories?: boolean;
  /** Wraps the posting. Both functions return how many notifications they have posted in all. */
  around?: (postRenewals: () => Promise<number>, ingressUrl: string) => Promise<number>;
}

export interface Surge {
  title: string;
  renewals: number;
  notifications: number;
  events: number;
  /** From the first POST until the last notification is committed and the last event has arrived. */
  seconds: number;
  /** Epoch milliseconds. */
  committedAt: number;
  resent: number;
  requests: number;
  refusedRequests: number;
  cpuSeconds: ByPart;
  workerPeakMb: number;
  calls: Calls;
  temporal?: TemporalCost;
}

export async function runSurge(rig: Rig, options: SurgeOptions): Promise<Surge> {
  const { title, deployment, endpoint, readHistories, around } = options;
  const { client, simulator, env, due } = deployment;
  const events = endpoint ? EVENTS_A_RENEWAL * due.length : 0;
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

  const meter = readHistories ? await startMeter(client) : undefined;
  const callsBefore = await deployment.countCalls();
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
    await endpoint?.inbox.untilReceived(events);
  });
  const committedAt = Date.now();
  say(`  committed in ${seconds.toFixed(1)} s`);
  await assertStoreMatchesSite(deployment);
  await endpoint?.assertDelivered({ events });

  // The workflows still have their last tasks to finish, and those are part of the cost.
  await untilRouted(client, since, posted);
  await untilIdle(client, due);
  const cpu = readCpu();
  for (const part of parts) cpu[part] -= cpuBefore[part];
  const workerPeakMb = peakResidentMb(worker.pid);
  await Promise.all([ingress.stop(), worker.stop()]);

  const calls = await deployment.countCalls(callsBefore);
  const temporal = await meter?.cost();
  if (temporal) temporal.actions += calls.get(HEARTBEAT) ?? 0;
  const requests = simulator.requests.slice(requestsBefore);
  return {
    title,
    renewals: due.length,
    notifications: notifications.length,
    events,
    seconds,
    committedAt,
    resent,
    requests: requests.length,
    refusedRequests: requests.filter(({ status }) => status === 429 || status === 503).length,
    cpuSeconds: cpu,
    workerPeakMb,
    calls,
    temporal,
  };
}
