import { Failure, toFailure } from '../../../runtime/failure.js';
import { SECOND } from '../../../billing/time.js';
import { RECONCILE_SCHEDULE, TASK_QUEUE } from '../../../../workflows/messages.js';
import { describeTemporal, type TemporalReport } from '../../../temporal/describe.js';
import { parseSettings, settingsMatching, targetOf, type Environment } from '../../../server/config/index.js';
import { connectTemporal } from '../../../temporal/connect.js';
import { RETENTION_DAYS } from '../../../temporal/namespace.js';
import { belongsToAnother, useMarks } from '../../../temporal/schedule.js';
import type { Sealer } from '../../../runtime/seal.js';
import { hasCode } from '../../operator/connect.js';
import { count, span } from '../../../runtime/words.js';
import { whyUnpolled } from '../../../server/api/attention.js';
import { failed, ok, skipped, warning, type Result, type Service } from './check.js';

interface Ours {
  sealer?: Sealer;
  store?: string;
}

const TIMEOUT_MS = 15 * SECOND;
const RECURLY_RESENDS_FOR_DAYS = 15;

export async function checkTemporal(
  environment: Environment,
  service: Service | undefined,
): Promise<Result<TemporalReport>> {
  const settings = parseSettings(settingsMatching(/^TEMPORAL_/, environment));
  const { TEMPORAL_ADDRESS: address, TEMPORAL_NAMESPACE: namespace } = settings;
  if (!address) return checkThroughApi(service);

  const { client, close } = await connectTemporal(targetOf(settings, address), namespace);
  try {
    const facts = await client.connection.withDeadline(Date.now() + TIMEOUT_MS, () => describeTemporal(client));
    if (facts) return { ...ok(`It answers at ${address}, and has the namespace ${namespace}.`), facts };
    return failed(`It has no namespace ${namespace}. Check TEMPORAL_NAMESPACE; \`billhook serve\` creates it.`);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cure = "Check its credentials, and the server's log.";
    return failed(`It connects at ${address}, but fails a request (${toFailure(error).message}). ${cure}`);
  } finally {
    await close();
  }
}

/**
 * Asks the running service about its Temporal. The embedded server takes another port if its usual one is busy, so
 * connecting to the usual port could reach a different server.
 */
async function checkThroughApi(service: Service | undefined): Promise<Result<TemporalReport>> {
  if (!service) return failed('TEMPORAL_ADDRESS is not set. Set it, or start `billhook serve --dev`.');
  try {
    const facts = await service.api.call('GET', '/temporal');
    return {
      ...ok(`The running service can reach Temporal at ${facts.address}, namespace ${facts.namespace}.`),
      facts,
    };
  } catch (error) {
    if (hasCode(error, 'forbidden'))
      return skipped(`Set ${service.status.simulating ? '' : 'TEMPORAL_ADDRESS or '}BILLHOOK_API_TOKEN.`);
    if (!hasCode(error, 'unavailable')) throw error;
    return failed("The running service cannot use its Temporal. See the service's log.");
  }
}

/** Only the running service knows its workflow endpoints. Reports nothing if it has none or cannot be asked. */
export async function checkWorkflowEndpoints(service: Service | undefined): Promise<Record<string, Result>> {
  const { workflowEndpoints = [] } = (await service?.api.call('GET', '/temporal').catch(() => undefined)) ?? {};
  return Object.fromEntries(
    workflowEndpoints.map((endpoint) => {
      const why = whyUnpolled(endpoint);
      const name = `workflow ${endpoint.namespace}/${endpoint.type}`;
      return [name, why ? failed(why) : ok(`A worker polls its task queue, ${endpoint.taskQueue}.`)];
    }),
  );
}

export function checkNamespace(report: TemporalReport | undefined, ours: Ours): Record<string, Result> {
  const checks = {
    retention: checkRetention,
    'search attributes': checkAttributes,
    schedule: (facts: TemporalReport) => checkSchedule(facts, ours),
    workers: checkWorkers,
  };
  return Object.fromEntries(
    Object.entries(checks).map(([name, check]) => [name, report ? check(report) : skipped('It needs Temporal.')]),
  );
}

function checkRetention({ namespace, retentionDays: days }: TemporalReport): Result {
  const kept = `Histories are kept for ${count(days, 'day')}.`;
  if (days >= RETENTION_DAYS) return ok(kept);
  const why = `Recurly can resend a notification for ${RECURLY_RESENDS_FOR_DAYS} days, and a repeat of one whose history is gone is answered "accepted".`;
  const cure = `temporal operator namespace update --namespace ${namespace} --retention ${RETENTION_DAYS * 24}h`;
  return warning(`${kept} ${why} Run: ${cure}`);
}

function checkAttributes({ missingAttributes: missing }: TemporalReport): Result {
  if (missing.length === 0) return ok('All are registered.');
  return failed(`Missing: ${missing.join(', ')}. Restart \`billhook serve\`, or add them with the type Keyword.`);
}

function checkSchedule({ namespace, schedule }: TemporalReport, ours: Ours): Result {
  if (!schedule)
    return failed('There is none, so nothing recovers a lost webhook. `billhook serve` creates it; see its log.');
  const which = `--namespace ${namespace} --schedule-id ${RECONCILE_SCHEDULE}`;
  const { marks } = schedule;
  if (ours.sealer && !useMarks(ours.sealer, marks)) return failed(belongsToAnother('key', namespace).message);
  if (ours.store && marks.store && ours.store !== marks.store)
    return failed(belongsToAnother('store', namespace).message);
  if (schedule.paused)
    return failed(`It is paused, so nothing recovers a lost webhook. Run: temporal schedule toggle --unpause ${which}`);
  return ok(`Reconcile runs ${schedule.everyMs ? `every ${span(schedule.everyMs)}` : 'on a calendar'}.`);
}

function checkWorkers({ workers }: TemporalReport): Result {
  if (workers > 0) return ok(`${count(workers, 'worker')} polled the task queue in the last 90 seconds.`);
  return failed(
    `None polls the task queue ${TASK_QUEUE}, so notifications wait. Start \`billhook serve --role worker\`.`,
  );
}
