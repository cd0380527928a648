/** The background jobs that need a person. The store knows which are due, and Temporal knows how each has fared. */
import { workflowIds } from '../../workflows/messages.js';
import { endpointIds } from '../store/endpoints.js';
import { unfinishedErasures } from '../store/erasures.js';
import { accountsBehindFeatures } from '../store/features.js';
import { readInstallation } from '../store/installation.js';
import { JOB_IDS, readJobFailure } from '../temporal/jobs.js';
import type { ApiDependencies } from './route.js';
import { throughTemporal } from './temporal.js';

export interface FailingJob {
  job: string;
  failure: string;
  /** The command that runs the job again. Null while the job is retried without one. */
  restart: string | null;
}

/** About five minutes of retries, which is longer than a restart or a failover takes. */
const MOST_ATTEMPTS = 20;
const MOST_ERASURES = 20;

export async function findFailingJobs(deps: ApiDependencies): Promise<FailingJob[]> {
  const jobs = await jobsToCheck(deps);
  const failures = await throughTemporal(deps.client, () =>
    Promise.all(jobs.map(({ workflowId, since }) => readJobFailure(deps.client, workflowId, since))),
  );
  return jobs.flatMap(({ job, restart }, index) => {
    const failure = failures[index];
    if (!failure) return [];
    if (failure.stopped) return [{ job, failure: failure.reason, restart }];
    // A backfill waits out the import by failing.
    const isStuck = (failure.attempts ?? 0) > MOST_ATTEMPTS && failure.code !== 'incomplete';
    return isStuck ? [{ job, failure: failure.reason, restart: null }] : [];
  });
}

interface Job extends Omit<FailingJob, 'failure'> {
  workflowId: string;
  since?: Date | null;
}

/** `reconcile` is left out, since the store has its failures. */
async function jobsToCheck({ db, sealer }: ApiDependencies): Promise<Job[]> {
  const erasures = (await unfinishedErasures(db)).filter(({ state }) => state !== 'waiting').slice(0, MOST_ERASURES);
  const { recoveringSince, comparedAllAt } = await readInstallation(db);
  const isAnnouncing = (await accountsBehindFeatures(db, 1)).length > 0;
  const job = (name: string, workflowId: string, restart: string | null): Job => ({ job: name, workflowId, restart });
  return [
    ...(recoveringSince ? [job('recovery from a restore', JOB_IDS.recovery, null)] : []),
    ...erasures.map(({ id }) => job(`erasure ${id}`, workflowIds.erasure(id), 'billhook reconcile')),
    ...(isAnnouncing ? [job('announcement of the features file', JOB_IDS.features, 'billhook reconcile')] : []),
    ...(await endpointIds(db)).map((id) =>
      job(`backfill of ${id}`, workflowIds.backfill(id), `billhook endpoints backfill ${id}`),
    ),
    // A full reconcile on request does this check as a step of its own.
    {
      ...job("check of the subscriptions' workflows", JOB_IDS.check, 'billhook reconcile --full'),
      since: comparedAllAt,
    },
    job('change of key', workflowIds.rekey(sealer.fingerprint), 'billhook rekey'),
  ];
}
