import { AsyncLocalStorage } from 'node:async_hooks';
import type { Client } from '@temporalio/client';
import { ApplicationFailure } from '@temporalio/common';
import { SECOND } from '../../billing/time.js';
import { Failure, findCause } from '../../runtime/failure.js';
import type { Logger } from '../../runtime/telemetry.js';
import { callWithin, GRPC, isCode, refusalIn, tooLate } from '../../temporal/busy.js';
import { Problem } from './problem.js';

export const TIMEOUT_MS = 15 * SECOND;
const UNREACHABLE = 'billhook cannot reach Temporal. Try again; if it lasts, run `billhook doctor`.';

/** Each failed call to Temporal is logged under its route's name, even if the route ignores the failure. */
export const routeLog = new AsyncLocalStorage<Logger>();

/** A call that fails or takes too long is a 503, with the reason where one is known. */
export async function throughTemporal<Result>(client: Client, call: () => Promise<Result>): Promise<Result> {
  try {
    return await callWithin(client, TIMEOUT_MS, call);
  } catch (error) {
    const known = knownFailure(error);
    routeLog.getStore()?.error({ error: known ?? error }, 'A call to Temporal failed');
    const { code, message } = known ?? tooLate();
    throw new Problem(503, code, message);
  }
}

function knownFailure(error: unknown): Failure | undefined {
  if (error instanceof Failure) return error;
  const ofActivity = findCause(error, (cause) => cause instanceof ApplicationFailure);
  if (ofActivity) return new Failure(ofActivity.type ?? 'unavailable', ofActivity.message);
  return isCode(error, GRPC.unavailable) ? new Failure('unavailable', UNREACHABLE) : refusalIn(error);
}
