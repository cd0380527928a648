import { cancellationSignal } from '@temporalio/activity';
import { SECOND } from '../src/billing/time.js';
import { Failure } from '../src/runtime/failure.js';
import { jobs } from '../src/jobs/index.js';
import type { StepResult } from '../src/jobs/job.js';
import { resumable } from '../src/temporal/long-activity.js';
import type { JobRequest } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';

/** An activity for each step would cost Temporal more than most steps cost the store. */
const STEPS_FOR = 2 * SECOND;

/** Runs a job's steps for a few seconds, and returns the last step's result. A retry resumes at the step that failed. */
export function runJobSteps(deps: ActivityDeps, request: JobRequest, from: unknown): Promise<StepResult<unknown>> {
  const job = jobs.get(request.name);
  if (!job) throw new Failure('unknown_job', `This worker has no job ${request.name}. Upgrade every worker.`);
  return resumable<StepResult<unknown>, StepResult<unknown>>({ next: from ?? undefined }, async (saved, save) => {
    const until = Date.now() + STEPS_FOR;
    let result = saved;
    do {
      cancellationSignal().throwIfAborted();
      if (!job.answersWait) await deps.backlog.giveWay();
      const { next, progress = result.progress } = await job.step(deps, result.next, request);
      result = { next, progress };
      if (next !== undefined) save(result);
    } while (result.next !== undefined && Date.now() < until);
    return result;
  });
}
