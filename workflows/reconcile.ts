import { patched, setCurrentDetails, workflowInfo } from '@temporalio/workflow';
import { failed, reasonOf } from './failures.js';
import { asText } from './markdown.js';
import type { AccountRef, ReconcileRequest, WorkflowCheck } from './messages.js';
import * as activities from './proxies.js';

/** Finds what the webhooks missed. The first run is the import. */
export async function reconcile(request: ReconcileRequest = {}): Promise<void> {
  const { workflowId: run } = workflowInfo();
  await activities.beginRun('Open the run', run, request);

  // One step's failure does not stop the others, but it does fail the run.
  const failures: string[] = [];
  const attempt = (step: Promise<void>): Promise<unknown> =>
    step.catch((error: unknown) => failures.push(reasonOf(error)));

  await attempt(compareWithRecurly(run, request));
  if (request.full && patched('check-workflows')) await attempt(checkWorkflows({ run, dryRun: request.dryRun }));
  if (!request.dryRun) {
    await attempt(activities.restartOverdue('Restart overdue and stranded work'));
    await attempt(activities.catchUp('Ask the other providers for what was missed'));
    await attempt(activities.prune('Prune what is finished and 90 days old'));
  }

  await activities.closeRun('Close the run', run, failures);
  const why = failures.join(' ');
  setCurrentDetails(why ? `**Incomplete.** ${asText(why)}` : '**Complete.** `billhook status` shows the drift.');
  if (why) throw failed('reconcile_incomplete', why);
}

async function compareWithRecurly(run: string, request: ReconcileRequest): Promise<void> {
  const { planSweep, sweepInvoices, sweepSubscriptions } = activities.sweeps(request.manual ?? false);
  const plan = await planSweep("Check the key's site, and read the cursor", run, request);
  if (plan) {
    const verb = plan.scope === 'import' ? 'Import' : 'Compare';
    setCurrentDetails(`**${verb} under way.** \`billhook status\` shows its progress.`);
    // Invoices first: a subscription's snapshot is completed from those that the store knows of.
    await sweepInvoices(`${verb} invoices`, plan);
    await sweepSubscriptions(`${verb} subscriptions`, plan);
    await activities.finishSweep('Advance the cursor', plan);
  }
  if (!request.dryRun)
    await activities.announceAccounts('Announce accounts, after a restore', plan?.commitAll ?? true, plan?.restoredAt);
}

/** After the import and the daily comparison it runs by itself, so that a long one holds up no reconcile. */
export async function checkWorkflows(check: WorkflowCheck): Promise<void> {
  await activities.compareWithTemporal('Start missing workflows, and end stray ones', check);
}

/** What the API's `refresh` runs. */
export async function reconcileAccount(account: AccountRef): Promise<void> {
  await activities.sweepAccount("List and commit the account's subscriptions", account);
}
