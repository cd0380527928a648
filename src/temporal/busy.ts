/** Tells Temporal's lasting refusals from its being busy. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isGrpcServiceError, type Client } from '@temporalio/client';
import { byDeadline } from '../runtime/deadline.js';
import { Failure, findCause } from '../runtime/failure.js';
import { SECOND } from '../billing/time.js';

export const GRPC = {
  invalidArgument: 3,
  deadlineExceeded: 4,
  notFound: 5,
  alreadyExists: 6,
  resourceExhausted: 8,
  failedPrecondition: 9,
  unavailable: 14,
};

/**
 * The refusals that are sure to last, by gRPC code. A query that Temporal was too slow for fails under many other codes,
 * even "invalid argument". Temporal's own message is not passed on, because it can quote a workflow's id.
 */
const REFUSALS: [code: number, message: string][] = [
  [
    7,
    "Temporal refuses billhook a permission. Give billhook's credentials write access to the namespace, so that they may start, signal, list and delete workflows.",
  ],
  [
    12,
    "Temporal does not support a request that billhook needs. Check the server's version, and that any proxy in front of it passes every method on.",
  ],
  [16, "Temporal does not accept billhook's credentials. Renew TEMPORAL_API_KEY or TEMPORAL_TLS_*, then restart."],
];

/** Each attempt has a limit, because a query can go unanswered indefinitely while a second query is answered at once. */
export const START_LIMITS = { attemptMs: 10 * SECOND };

const codeOf = (error: unknown): number | undefined => findCause(error, isGrpcServiceError)?.code;

export function isCode(error: unknown, ...codes: number[]): boolean {
  return codes.some((code) => code === codeOf(error));
}

/** Like `ignore`, for an error with this gRPC code. */
export function ignoreCode(code: number): (error: unknown) => undefined {
  return (error) => {
    if (!isCode(error, code)) throw error;
  };
}

/** The cause and the cure, if `error` is a refusal by Temporal that will last until a person acts. */
export function refusalIn(error: unknown): Failure | undefined {
  const [, message] = REFUSALS.find(([code]) => isCode(error, code)) ?? [];
  return message ? new Failure('temporal_refused', message, { permanent: true }) : undefined;
}

export function isTooBusy(error: unknown): boolean {
  return isCode(error, GRPC.resourceExhausted, GRPC.deadlineExceeded);
}

export function isForbidden(error: unknown): boolean {
  return refusalIn(error) !== undefined;
}

export const tooLate = (): Failure =>
  new Failure(
    'unavailable',
    'The work did not finish in time, and may yet. Try again; if it lasts, run `billhook doctor`.',
  );

/** gRPC's deadline ends a call, but not the client's back-off between attempts, which can sleep far past it. */
export function callWithin<Result>(client: Client, ms: number, call: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + ms;
  return byDeadline(deadline, client.connection.withDeadline(deadline, call), tooLate);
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
