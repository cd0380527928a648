import { activityInfo, cancellationSignal, heartbeat } from '@temporalio/activity';
import pMap from 'p-map';
import { SECOND } from '../billing/time.js';

/**
 * Runs long work and keeps sending heartbeats, even while the work waits for the rate limit. The next attempt, on any
 * worker, starts from the last checkpoint that was saved.
 */
export async function resumable<Checkpoint, Result>(
  start: Checkpoint,
  work: (from: Checkpoint, saveCheckpoint: (checkpoint: Checkpoint) => void) => Promise<Result>,
): Promise<Result> {
  let checkpoint = (activityInfo().heartbeatDetails as Checkpoint | undefined) ?? start;
  const beat = setInterval(() => heartbeat(checkpoint), 5 * SECOND);
  try {
    return await work(checkpoint, (reached) => {
      checkpoint = reached;
      heartbeat(checkpoint);
    });
  } finally {
    clearInterval(beat);
  }
}

/** Works through items a few at a time, so that background work leaves connections for notifications. */
export async function forEachConcurrently<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  await pMap(items, work, { concurrency: 8, signal: cancellationSignal() });
}
