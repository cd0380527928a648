/** The one way to start a job, and the one way to read how it is going. */
import { WorkflowFailedError, WorkflowNotFoundError, type Client } from '@temporalio/client';
import { rootCause } from '@temporalio/common';
import { z } from 'zod';
import { runAgainSignal, TASK_QUEUE, workflowIds, type JobProgress } from '../../workflows/messages.js';
import { DAY } from '../billing/time.js';
import { SOMEONE_IS_WAITING } from './start.js';

export interface JobDescription {
  name: string;
  /** For the Web UI. */
  summary: string;
  /** Access answers wait for this job, so it goes ahead of notifications. Every other job gives way to them. */
  answersWait?: true;
  /** The job goes on until nothing is left to do, so asking for it while it runs adds no second pass. */
  neverRepeats?: true;
}

/** Returns the workflow's id. `subject` tells runs of one job apart, such as the backfills of two endpoints. */
export async function startJob(client: Client, job: JobDescription, subject = '', input?: unknown): Promise<string> {
  const workflowId = workflowIds.job(job.name, subject);
  const options = {
    workflowId,
    taskQueue: TASK_QUEUE,
    args: [{ name: job.name, subject, input }],
    staticSummary: job.summary,
    ...(job.answersWait && { priority: SOMEONE_IS_WAITING }),
  };
  await (job.neverRepeats
    ? client.workflow.start('runJob', { ...options, workflowIdConflictPolicy: 'USE_EXISTING' })
    : client.workflow.signalWithStart('runJob', { ...options, signal: runAgainSignal, signalArgs: [input] }));
  return workflowId;
}

export const jobSchema = z.object({
  state: z.enum(['running', 'succeeded', 'failed']),
  progress: z
    .object({
      text: z.string(),
      share: z.number().optional().describe('From 0 to 1'),
      counts: z.record(z.string(), z.int()).optional(),
    })
    .nullable(),
  failure: z.string().nullable().describe('Why the job failed, or why its last attempt did'),
  attempts: z.int().describe('How often its current step has been tried'),
});
export type JobState = z.infer<typeof jobSchema>;

/** The state of the latest run under this id, if Temporal has one. */
export async function readJob(client: Client, workflowId: string): Promise<JobState | undefined> {
  let progress: JobProgress | null = null;
  try {
    const { status, runId, memo, raw } = await client.workflow.getHandle(workflowId).describe();
    progress = (memo?.progress as JobProgress | undefined) ?? null;
    const { lastFailure, attempt } = raw.pendingActivities?.[0] ?? {};
    if (status.name === 'RUNNING' || status.name === 'CONTINUED_AS_NEW')
      return { state: 'running', progress, failure: lastFailure?.message ?? null, attempts: attempt ?? 0 };
    await client.workflow.getHandle(workflowId, runId).result();
    return { state: 'succeeded', progress, failure: null, attempts: 0 };
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return undefined;
    if (!(error instanceof WorkflowFailedError)) throw error;
    return { state: 'failed', progress, failure: rootCause(error.cause) ?? error.message, attempts: 0 };
  }
}

/** About five minutes of retries, which is longer than a restart or a failover takes. */
const MOST_ATTEMPTS = 20;
const MOST_CHECKED = 20;

/** The jobs that keep failing, and those whose latest run failed for good in the last three days. */
export async function findFailingJobs(client: Client): Promise<(JobState & { name: string; subject: string })[]> {
  const recent = `ExecutionStatus = "Running" OR CloseTime > "${new Date(Date.now() - 3 * DAY).toISOString()}"`;
  const latest = new Map<string, { workflowId: string; startTime: Date; status: { name: string } }>();
  for await (const run of client.workflow.list({ query: `WorkflowType = "runJob" AND (${recent})` })) {
    // A job that a reconcile runs as its child has the reconcile's id after the @.
    const [id = ''] = run.workflowId.split('@');
    if (run.startTime > (latest.get(id)?.startTime ?? 0)) latest.set(id, run);
  }
  const inStatus = (name: string): [string, { workflowId: string }][] =>
    [...latest].filter(([, { status }]) => status.name === name).slice(-MOST_CHECKED);
  // Temporal lists the newest first, and a job that keeps failing is among the oldest that still run.
  const failing = [...inStatus('FAILED'), ...inStatus('RUNNING')].map(async ([id, { workflowId }]) => {
    const job = await readJob(client, workflowId);
    const [, name = '', subject = ''] = id.split(':');
    return job && (job.state === 'failed' || job.attempts > MOST_ATTEMPTS) ? [{ ...job, name, subject }] : [];
  });
  return (await Promise.all(failing)).flat();
}
