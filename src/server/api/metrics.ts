import { Gauge, Registry } from 'prom-client';
import { readStatus, type ServiceStatus } from './status.js';
import { byDeadline } from '../../runtime/deadline.js';
import { READ_TIMEOUT_MS, tooSlow } from '../../store/open.js';
import { countByStatus } from '../../store/subscriptions.js';
import { renderRegistries } from '../../runtime/telemetry.js';
import { readTaskQueue } from '../../temporal/describe.js';
import type { ApiDependencies } from './route.js';

const seconds = (time: string | null | undefined): number | undefined => (time ? Date.parse(time) / 1000 : undefined);

/** A gauge that has no value yet is left out. */
type Reading = [name: string, help: string, value: number | undefined];

/** The gauges that are the same for every process. */
function gaugesOf(status: ServiceStatus): Reading[] {
  const { now, recurly, reconcile, pending, failures } = status;
  const isOtherSite = recurly.key !== 'missing' && recurly.problem !== null;
  const oldestMs = Date.parse(now) - Date.parse(pending.oldestAt ?? now);
  return [
    ['recurly_allowance_limit', "The site's requests in five minutes, as Recurly last said.", recurly.allowance?.limit],
    ['recurly_allowance_remaining', 'What Recurly last said was left of them.', recurly.allowance?.remaining],
    ['recurly_key_refused', 'Whether Recurly refuses an API key.', Number(recurly.key === 'refused')],
    ['recurly_other_site', 'Whether the API key belongs to another site than the store.', Number(isOtherSite)],
    ['import_finished', 'Whether the import has finished.', Number(status.import.finishedAt !== null)],
    ['reconcile_drift', 'Subscriptions that the last good reconcile found to differ.', reconcile.drift],
    ['reconcile_last_success_timestamp_seconds', 'When the last good reconcile ended.', seconds(reconcile.lastGoodAt)],
    ['oldest_pending_seconds', 'Age of the oldest notification not yet committed.', oldestMs / 1000],
    ['failed_notifications', 'Notifications that failed and wait to be replayed.', failures.notifications],
    ['unlisted_plans', 'Plans that accounts hold and the features file lacks.', status.features.unlistedPlans.length],
    ['unfinished_erasures', 'Erasures that wait or are under way.', status.erasures.unfinished],
    ['pending_deliveries', 'Deliveries still being tried.', pending.deliveries],
    ['dead_letters', 'Deliveries given up on.', failures.deadLetters],
  ];
}

/** If the store does not answer, the scrape reports that in `store_up`, and still returns this process's metrics. */
export async function renderMetrics({ db, client, sealer, metrics }: ApiDependencies): Promise<string> {
  const deadline = Date.now() + READ_TIMEOUT_MS;
  const [status, byStatus, taskQueue] = await Promise.all([
    byDeadline(deadline, readStatus(db, sealer), tooSlow).catch(() => undefined),
    byDeadline(deadline, countByStatus(db), tooSlow).catch(() => undefined),
    client.connection.withDeadline(deadline, () => readTaskQueue(client)).catch(() => undefined),
  ]);
  const shared = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `billhook_${name}`, help, labelNames, registers: [shared] });

  const readings: Reading[] = [
    ['store_up', 'Whether the store answered this scrape, and takes writes.', Number(status?.storeProblem === null)],
    ...(status ? gaugesOf(status) : []),
    ['workers', 'Workers that polled Temporal in the last 90 seconds.', taskQueue?.workers],
    ['backlog_seconds', 'How long the oldest workflow task has waited for a worker.', taskQueue?.backlogSeconds],
  ];
  for (const [name, help, value] of readings) if (value !== undefined) gauge(name, help).set(value);
  const subscriptions = gauge('subscriptions', 'Subscriptions in the store.', ['status']);
  for (const [name, count] of Object.entries(byStatus ?? {})) subscriptions.set({ status: name }, count);
  const last = gauge('last_notification_timestamp_seconds', 'When each provider was last heard from.', ['provider']);
  for (const [provider, time] of Object.entries(status?.lastNotificationAt ?? {})) {
    if (time) last.set({ provider }, Date.parse(time) / 1000);
  }
  return renderRegistries(metrics, shared);
}
