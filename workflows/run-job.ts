import { continueAsNew, setCurrentDetails, setHandler, upsertMemo, workflowInfo } from '@temporalio/workflow';
import { historyIsLong } from './history.js';
import { asText } from './markdown.js';
import { runAgainSignal, type JobProgress, type JobRequest } from './messages.js';
import { runJobSteps, runJobStepsForReconcile } from './proxies.js';

interface Carried {
  /** Absent between one pass over the work and the next. */
  cursor?: unknown;
  progress?: JobProgress;
  askedAgain?: JobRequest;
}

/** Runs any job in src/jobs/, step by step. A job that is asked for again meanwhile does its work again afterwards. */
export async function runJob(first: JobRequest, { cursor, progress, askedAgain }: Carried = {}): Promise<void> {
  const runSteps = workflowInfo().parent ? runJobStepsForReconcile : runJobSteps;
  let request = first;
  setHandler(runAgainSignal, (input) => {
    askedAgain = { ...first, input };
  });
  show(request, progress);

  do {
    if (historyIsLong()) return continueAsNew<typeof runJob>(request, { cursor, progress, askedAgain });
    if (cursor === undefined) [request, askedAgain] = [askedAgain ?? request, undefined];
    ({ next: cursor, progress = progress } = await runSteps(request.name, request, cursor));
    show(request, progress);
  } while (cursor !== undefined || askedAgain);
}

/** The details are for the Web UI. The memo is for the API, which can read it without a worker. */
function show({ name }: JobRequest, progress: JobProgress | undefined): void {
  if (!progress) return;
  const share = progress.share === undefined ? '' : ` (${Math.floor(progress.share * 100)}%)`;
  setCurrentDetails(`**${asText(name)}:** ${asText(progress.text)}${share}`);
  upsertMemo({ progress });
}
