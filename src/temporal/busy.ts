import { setTimeout as sleep } from 'node:timers/promises';
import { isGrpcServiceError, type Client } from '@temporalio/client';
import { Failure } from '../../activities/failure.js';
import { SECOND } from '../../activities/rules/time.js';

const BUSY = { cancelled: 1, deadlineExceeded: 4, resourceExhausted: 8, unavailable: 14 };
const PATIENCE = 150 * SECOND;

export function isCode(error: unknown, ...codes: number[]): boolean {
  return isGrpcServiceError(error)
    ? codes.includes(error.code)
    : error instanceof Error && isCode(error.cause, ...codes);
}

/**
 * Repeats a step of the start for as long as Temporal is too busy for it. A process is often started into a backlog,
 * and a Schedule that is at work lets only one reader wait, so replicas that start together are refused too.
 */
export async function outwaitBusy(client: Client, step: () => Promise<void>): Promise<void> {
  const deadline = Date.now() + PATIENCE;
  do {
    try {
      await client.connection.withDeadline(deadline, step);
      return;
    } catch (error) {
      if (!isCode(error, ...Object.values(BUSY))) throw error;
    }
    await sleep(SECOND * (0.5 + Math.random()));
  } while (Date.now() < deadline);
  throw new Failure(
    'temporal',
    `Temporal has been too busy to answer for ${PATIENCE / SECOND} s. Check its load and its database, then start again.`,
  );
}
