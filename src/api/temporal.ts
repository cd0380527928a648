import type { Client } from '@temporalio/client';
import { ApplicationFailure } from '@temporalio/common';
import { SECOND } from '../billing/time.js';
import { byDeadline } from '../deadline.js';
import { findCause } from '../failure.js';
import { Problem } from './problem.js';

export const TIMEOUT_MS = 15 * SECOND;
const TOO_LATE = 'The work did not finish in time, and may yet. Try again; if it lasts, run `billhook doctor`.';

/** A call that fails or takes too long is a 503, with the activity's own reason where there is one. */
export async function throughTemporal<Result>(client: Client, call: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + TIMEOUT_MS;
  try {
    return await byDeadline(deadline, client.connection.withDeadline(deadline, call), () => new Error('Too late'));
  } catch (error) {
    const failure = findCause(error, (cause) => cause instanceof ApplicationFailure);
    throw new Problem(503, failure?.type ?? 'unavailable', failure?.message ?? TOO_LATE);
  }
}
