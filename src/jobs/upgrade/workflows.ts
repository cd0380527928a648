/** Workflows own no state, so a job or a reconcile that an older release began is ended, and started again from the store. */
import { TASK_QUEUE } from '../../../workflows/messages.js';
import { wakeEndpoints } from '../../delivery/wake.js';
import { inputsOf } from '../../temporal/inputs.js';
import { startJob } from '../../temporal/jobs.js';
import { terminate } from '../../temporal/start.js';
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

export async function restartWorkflows({ client }: JobDeps): Promise<undefined> {
  const types = ['reconcile', ...Object.keys(SUCCESSORS)].map((type) => `"${type}"`).join(', ');
  for await (const { type, workflowId, input } of inputsOf(
    client,
    `WorkflowType IN (${types}) AND ExecutionStatus = "Running"`,
  )) {
    const successor = SUCCESSORS[type];
    if (!successor) {
      // The same id keeps the run's report, which a command may be following.
      const options = { workflowId, taskQueue: TASK_QUEUE, args: input ? [input] : [] };
      await client.workflow.start('reconcile', { ...options, workflowIdConflictPolicy: 'TERMINATE_EXISTING' });
      continue;
    }
    const started = await startJob(client, successor, typeof input === 'string' ? input : '');
    await terminate(client, workflowId, `Continued as ${started} after an upgrade`);
  }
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
