import { setTimeout as sleep } from 'node:timers/promises';
import { isGrpcServiceError, type Client } from '@temporalio/client';
import { Failure, findCause } from '../failure.js';
import { SECOND } from '../billing/time.js';

/** Only these are sure to last. A query that Temporal was too slow for fails under many codes, even "invalid argument". */
const FORBIDDEN = { permissionDenied: 7, unimplemented: 12, unauthenticated: 16 };
const RETRY_FOR = 150 * SECOND;

const codeOf = (error: unknown): number | undefined => findCause(error, isGrpcServiceError)?.code;

export function isCode(error: unknown, ...codes: number[]): boolean {
  return codes.some((code) => code === codeOf(error));
}

export function isForbidden(error: unknown): boolean {
  return isCode(error, ...Object.values(FORBIDDEN));
}

/**
 * Repeats a step of the start for as long as Temporal is too busy for it. A process is often started into a backlog,
 * and reading a Schedule is a query of its workflow, which is refused while that is behind or another reader waits.
 */
export async function retryWhileBusy(client: Client, step: () => Promise<void>): Promise<void> {
  const deadline = Date.now() + RETRY_FOR;
  let code: number | undefined;
  do {
    try {
      await client.connection.withDeadline(deadline, step);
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
    `Temporal has been too busy to answer for ${RETRY_FOR / SECOND} s (gRPC code ${code}). Check its load and its database, then start again.`,
  );
}
