/** A job is background work that goes on through restarts. Each is one file in this folder, listed in index.ts. */
import type { JobProgress, JobRequest } from '../../workflows/messages.js';
import type { Deps } from '../delivery/deps.js';
import type { Connections, ProviderSettings } from '../providers/index.js';
import type { JobDescription } from '../temporal/jobs.js';

export interface JobDeps extends Deps {
  providers: Connections;
  settings: ProviderSettings;
}

/** A step with no `next` cursor is the last. Cursors and progress go into Temporal, so they never name an account. */
export interface StepResult<Cursor> {
  next?: Cursor;
  progress?: JobProgress;
}

export interface Job<Cursor = unknown, Input = unknown> extends JobDescription {
  /** The command that runs the job again after it has failed for good. By default, `billhook reconcile`. */
  command?: (subject: string) => string;
  /** Does a little of the work. The first step has no cursor. A step can be repeated, and a permanent `Failure` ends the job. */
  step(deps: JobDeps, cursor: Cursor | undefined, request: JobRequest<Input>): Promise<StepResult<Cursor>>;
}

/** For a job that needs another's work done first. */
export async function runToEnd<Cursor>(deps: JobDeps, job: Job<Cursor>, subject = ''): Promise<void> {
  let cursor: Cursor | undefined;
  do ({ next: cursor } = await job.step(deps, cursor, { name: job.name, subject }));
  while (cursor !== undefined);
}
