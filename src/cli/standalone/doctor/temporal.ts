import { Failure, toFailure } from '../../../failure.js';
import { SECOND } from '../../../billing/time.js';
import { RECONCILE_SCHEDULE, TASK_QUEUE } from '../../../../workflows/messages.js';
import { describeTemporal } from '../../../temporal/describe.js';
import type { Reply } from '../../../api/client.js';
import { parseSettings, type Environment } from '../../../config/index.js';
import { connectTemporal } from '../../../temporal/connect.js';
import { RETENTION_DAYS } from '../../../temporal/namespace.js';
import type { Fingerprints } from '../../../temporal/schedule.js';
import { hasCode, settingsLike } from '../../operator/connect.js';
import { count, span } from '../../operator/format.js';
import { failed, ok, skipped, warning, type Finding, type Verdict } from './check.js';
import type { Service } from './examine.js';
import { targetOf } from '../../../config/temporal.js';

type TemporalReport = Reply<'GET', '/temporal'>;

const TIMEOUT_MS = 15 * SECOND;
const RECURLY_RESENDS_FOR_DAYS = 15;

export async function lookAtTemporal(
  environment: Environment,
  service: Service | undefined,
): Promise<Finding<TemporalReport>> {
  const settings = parseSettings(settingsLike(/^TEMPORAL_/, environment));
  const { TEMPORAL_ADDRESS: address, TEMPORAL_NAMESPACE: namespace } = settings;
  if (!address) return askService(service);

  const { client, close } = await connectTemporal(targetOf(settings, address), namespace);
  try {
    const facts = await client.connection.withDeadline(Date.now() + TIMEOUT_MS, () => describeTemporal(client));
    if (facts) return { verdict: ok(`It answers at ${address}, and has the namespace ${namespace}.`), facts };
    return {
      verdict: failed(`It has no namespace ${namespace}. Check TEMPORAL_NAMESPACE; \`billhook serve\` creates it.`),
    };
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cure = "Check its credentials, and the server's log.";
    return { verdict: failed(`It connects at ${address}, but fails a request (${toFailure(error).message}). ${cure}`) };
  } finally {
    await close();
  }
}

/** The embedded server takes another port where its usual one is busy, so whatever answers there may be a stranger. */
async function askService(service: Service | undefined): Promise<Finding<TemporalReport>> {
  if (!service) return { verdict: failed('TEMPORAL_ADDRESS is not set. Set it, or start `billhook serve --dev`.') };
  try {
    const facts = await service.api.call('GET', '/temporal');
    return { verdict: ok(`The running service's answers at ${facts.address}, namespace ${facts.namespace}.`), facts };
  } catch (error) {
    if (hasCode(error, 'forbidden')) return { verdict: skipped('Set TEMPORAL_ADDRESS or BILLHOOK_API_TOKEN.') };
    if (!hasCode(error, 'unavailable')) throw error;
    return { verdict: failed("The running service cannot use its Temporal. See the service's log.") };
  }
}

export function judgeTemporal(
  survey: TemporalReport | undefined,
  ours: Partial<Fingerprints>,
): Record<string, Verdict> {
  const judges = {
    retention: judgeRetention,
    'search attributes': judgeAttributes,
    schedule: (facts: TemporalReport) => judgeSchedule(facts, ours),
    workers: judgeWorkers,
  };
  return Object.fromEntries(
    Object.entries(judges).map(([name, judge]) => [name, survey ? judge(survey) : skipped('It needs Temporal.')]),
  );
}

function judgeRetention({ namespace, retentionDays: days }: TemporalReport): Verdict {
  const kept = `Histories are kept for ${count(days, 'day')}.`;
  if (days >= RETENTION_DAYS) return ok(kept);
  const why = `Recurly can resend a notification for ${RECURLY_RESENDS_FOR_DAYS}, and a repeat of a forgotten one is answered "accepted".`;
  const cure = `temporal operator namespace update --namespace ${namespace} --retention ${RETENTION_DAYS * 24}h`;
  return warning(`${kept} ${why} Run: ${cure}`);
}

function judgeAttributes({ missingAttributes: missing }: TemporalReport): Verdict {
  if (missing.length === 0) return ok('All are registered.');
  return failed(`Missing: ${missing.join(', ')}. Restart \`billhook serve\`, or add them with the type Keyword.`);
}

function judgeSchedule({ namespace, schedule }: TemporalReport, ours: Partial<Fingerprints>): Verdict {
  if (!schedule) return failed('There is none, so nothing mends a lost webhook. Restart `billhook serve`.');
  const which = `--namespace ${namespace} --schedule-id ${RECONCILE_SCHEDULE}`;
  const settings = { key: 'BILLHOOK_ENCRYPTION_KEY', store: 'DATABASE_URL' };
  for (const mark of ['key', 'store'] as const) {
    const theirs = schedule.marks[mark];
    if (theirs && ours[mark] && theirs !== ours[mark]) {
      return failed(
        `The namespace is used with another ${mark}. Give every process the same ${settings[mark]}. If the old one is gone for good, run: temporal schedule delete ${which}`,
      );
    }
  }
  if (schedule.paused)
    return failed(`It is paused, so nothing mends a lost webhook. Run: temporal schedule toggle --unpause ${which}`);
  return ok(`Reconcile runs ${schedule.everyMs ? `every ${span(schedule.everyMs)}` : 'on a calendar'}.`);
}

function judgeWorkers({ workers }: TemporalReport): Verdict {
  if (workers > 0) return ok(`${count(workers, 'worker')} polled the task queue in the last 90 seconds.`);
  return failed(
    `None polls the task queue ${TASK_QUEUE}, so notifications wait. Start \`billhook serve --role worker\`.`,
  );
}
