/** Workflows own no state, so a job or a reconcile that an older release began is ended, and started again from the store. */
import { WorkflowNotFoundError } from '@temporalio/client';
import { TASK_QUEUE } from '../../../workflows/messages.js';
import { inputsOf } from '../../temporal/inputs.js';
import { startJob } from '../../temporal/jobs.js';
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
    await client.workflow
      .getHandle(workflowId)
      .terminate(`Continued as ${started} after an upgrade`)
      .catch((error: unknown) => {
        if (!(error instanceof WorkflowNotFoundError)) throw error;
      });
  }
}
