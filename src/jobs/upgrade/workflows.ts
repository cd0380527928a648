/** Workflows own no state, so an older release's job, reconcile or timer is ended, and started again from the store. */
import { TASK_QUEUE, type AccountRef } from '../../../workflows/messages.js';
import { wakeEndpoints } from '../../delivery/wake.js';
import { readInstallation } from '../../store/installation.js';
import { inputsOf } from '../../temporal/inputs.js';
import { startJob } from '../../temporal/jobs.js';
import { recheckOverride, terminate } from '../../temporal/start.js';
import { forEachConcurrently } from '../../temporal/long-activity.js';
import { applyFeatures } from '../apply-features.js';
import { backfill } from '../backfill.js';
import { checkWorkflows } from '../check-workflows.js';
import { erase } from '../erase.js';
import type { Job, JobDeps } from '../job.js';
import { recover } from '../recover.js';
import { rekey } from '../rekey.js';

/** The job that replaces each of 0.2.0's workflows. The workflow's argument, where that is text, is the job's subject. */
const SUCCESSORS: Record<string, Job> = {
  applyFeatures,
  backfillEndpoint: backfill,
  checkWorkflows,
  eraseAccount: erase,
  recoverNotifications: recover,
  rekey,
};

interface Run {
  type: string;
  workflowId: string;
  input: unknown;
}

async function findRunning({ client }: JobDeps, types: string[]): Promise<Run[]> {
  const query = `WorkflowType IN (${types.map((type) => `"${type}"`).join(', ')}) AND ExecutionStatus = "Running"`;
  const runs: Run[] = [];
  for await (const run of inputsOf(client, query)) runs.push(run);
  return runs;
}

export async function restartWorkflows(deps: JobDeps): Promise<undefined> {
  for (const run of await findRunning(deps, ['reconcile', 'holdOverride', ...Object.keys(SUCCESSORS)])) {
    if (run.type === 'holdOverride') {
      // The older release's history has updates, which today's workflow cannot replay.
      await recheckOverride(deps.client, run.input as AccountRef, 'TERMINATE_EXISTING');
      continue;
    }
    if (run.type !== 'reconcile') {
      await takeOver(deps, run);
      continue;
    }
    // The same id keeps the run's report, which a command may be following.
    const options = { workflowId: run.workflowId, taskQueue: TASK_QUEUE, args: run.input ? [run.input] : [] };
    await deps.client.workflow.start('reconcile', { ...options, workflowIdConflictPolicy: 'TERMINATE_EXISTING' });
  }
}

/**
 * The workflows that 0.2.0's API has started since the job `upgrade` looked. No worker has their types. Every reconcile
 * asks, because nothing shows that the last such API has stopped, and an operator may go back to it at any time.
 */
export async function startedByOldApi(deps: JobDeps): Promise<Run[]> {
  // Only a store that 0.2.0 or an earlier release wrote has `appStoresSince`.
  const { upgradeDue, appStoresSince } = await readInstallation(deps.db);
  return appStoresSince && !upgradeDue ? findRunning(deps, ['deliverEvent', ...Object.keys(SUCCESSORS)]) : [];
}

/** Ends an older release's workflow, and starts the job that replaces it. A delivery needs none: its row is in the queue. */
export async function takeOver({ client }: JobDeps, { type, workflowId, input }: Run): Promise<void> {
  const job = SUCCESSORS[type];
  const successor = job
    ? await startJob(client, job, typeof input === 'string' ? input : '')
    : "its endpoint's workflow";
  await terminate(client, workflowId, `Continued as ${successor} after an upgrade`);
}

/**
 * Ends a page of the workflows that older releases ran for each delivery. The deliveries' rows have their attempts and
 * the time of the next, so the endpoints' workflows carry on from there.
 */
export async function endDeliveryWorkflows(deps: JobDeps, after = ''): Promise<string | undefined> {
  const { client } = deps;
  if (!after) await wakeEndpoints(deps, 'pending');
  const { executions, nextPageToken } = await client.workflowService.listWorkflowExecutions({
    namespace: client.options.namespace,
    query: 'WorkflowType = "deliverEvent" AND ExecutionStatus = "Running"',
    pageSize: 100,
    nextPageToken: Buffer.from(after, 'base64'),
  });
  await forEachConcurrently(executions, ({ execution }) =>
    terminate(client, execution?.workflowId ?? '', "Continued by its endpoint's workflow after an upgrade"),
  );
  return nextPageToken.length > 0 ? Buffer.from(nextPageToken).toString('base64') : undefined;
}
