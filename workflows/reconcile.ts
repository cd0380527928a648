import { executeChild, setCurrentDetails, workflowInfo } from '@temporalio/workflow';
import { failed, reasonOf } from './failures.js';
import { asText } from './markdown.js';
import { workflowIds, type AccountRef, type ReconcileRequest } from './messages.js';
import * as activities from './proxies.js';
import { runJob } from './run-job.js';

/** Finds what the webhooks missed. The first run is the import. */
export async function reconcile(request: ReconcileRequest = {}): Promise<void> {
  const { workflowId: run } = workflowInfo();
  const { manual, full, dryRun } = request;
  const { providers, restoredAt } = await activities.beginRun('Open the run', run, request);
  setCurrentDetails('**Under way.** `billhook status` shows the progress.');

  // One step's failure does not stop the others, but it does fail the run.
  const failures: string[] = [];
  async function succeeds(step: Promise<void>): Promise<boolean> {
    try {
      await step;
      return true;
    } catch (error) {
      failures.push(reasonOf(error));
      return false;
    }
  }
  const waitForJob = (name: string, input?: unknown): Promise<void> =>
    executeChild(runJob, { workflowId: `${workflowIds.job(name)}@${run}`, args: [{ name, subject: '', input }] });

  const isCompared = await Promise.all(
    providers.map(async ({ name, isFetched }) => {
      const catchUp = isFetched && !manual ? activities.catchUpPatiently : activities.catchUp;
      return (await succeeds(catchUp(`Catch up with ${name}`, name, run, request))) || !isFetched;
    }),
  );
  if (!dryRun && isCompared.every(Boolean) && (await activities.finishCatchingUp('Finish comparing', restoredAt)))
    await succeeds(waitForJob('announce'));
  if (full) await succeeds(waitForJob('check-workflows', { run, dryRun }));
  if (!dryRun) {
    await succeeds(activities.restartOverdue('Restart overdue and stranded work'));
    await succeeds(activities.prune('Prune what is finished and 90 days old'));
  }

  await activities.closeRun('Close the run', run, failures);
  const why = failures.join(' ');
  setCurrentDetails(why ? `**Incomplete.** ${asText(why)}` : '**Complete.** `billhook status` shows the drift.');
  if (why) throw failed('reconcile_incomplete', why);
}

/** The API's `refresh` runs this workflow. */
export async function reconcileAccount(account: AccountRef): Promise<void> {
  await activities.sweepAccount("List and commit the account's subscriptions", account);
}
