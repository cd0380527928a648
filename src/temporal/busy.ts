import { setTimeout as sleep } from 'node:timers/promises';
import { isGrpcServiceError, type Client } from '@temporalio/client';
import { Failure, findCause } from '../runtime/failure.js';
import { SECOND } from '../billing/time.js';

export const GRPC = {
  invalidArgument: 3,
  deadlineExceeded: 4,
  notFound: 5,
  alreadyExists: 6,
  resourceExhausted: 8,
  failedPrecondition: 9,
};
/** Only these are sure to last. A query that Temporal was too slow for fails under many codes, even "invalid argument". */
const FORBIDDEN = { permissionDenied: 7, unimplemented: 12, unauthenticated: 16 };

/** A query can go unanswered for as long as its caller will wait, where a second one is answered at once. */
export const START_LIMITS = { attemptMs: 10 * SECOND, totalMs: 60 * SECOND };

const codeOf = (error: unknown): number | undefined => findCause(error, isGrpcServiceError)?.code;

export function isCode(error: unknown, ...codes: number[]): boolean {
  return codes.some((code) => code === codeOf(error));
}

export function isForbidden(error: unknown): boolean {
  return isCode(error, ...Object.values(FORBIDDEN));
}

/** While a workflow is at work, Temporal lets one query wait for it and refuses the rest. */
export async function inTurn<Result>(query: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + START_LIMITS.attemptMs;
  for (;;) {
    try {
      return await query();
    } catch (error) {
      if (!isCode(error, GRPC.resourceExhausted) || Date.now() > deadline) throw error;
    }
    await sleep(SECOND * Math.random());
  }
}

/**
 * Repeats a step of the start for as long as Temporal is too busy for it. A process is often started into a backlog,
 * and reading a Schedule is a query of its workflow, which is refused while that is behind or another reader waits.
 */
export async function retryWhileBusy(
  client: Client,
  step: () => Promise<unknown>,
  { attemptMs, totalMs } = START_LIMITS,
): Promise<void> {
  const deadline = Date.now() + totalMs;
  let code: number | undefined;
  do {
    try {
      await client.connection.withDeadline(Date.now() + attemptMs, step);
      return;
    } catch (error) {
      code = codeOf(error);
      if (code === undefined) throw error;
      if (isForbidden(error))
        throw new Failure(
          'temporal',
          `Temporal refuses to let billhook start (gRPC code ${code}). Check the credentials' rights.`,
        );
    }
    await sleep(SECOND * (0.5 + Math.random()));
  } while (Date.now() < deadline);
  throw new Failure(
    'temporal',
    `Temporal has been too busy to answer for ${totalMs / SECOND} s (gRPC code ${code}). Check its load and its database, then start again.`,
  );
}
