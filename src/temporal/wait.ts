/** How a starting process waits for a Temporal that is down or busy. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isGrpcServiceError, type Client, Connection } from '@temporalio/client';
import { SECOND } from '../billing/time.js';
import { Failure, findCause } from '../runtime/failure.js';
import { unlessStopping, type Stops } from '../runtime/stops.js';
import type { Logger } from '../runtime/telemetry.js';
import { callWithin, GRPC, isCode, refusalIn, START_LIMITS } from './busy.js';

const PING_WITHIN_MS = 2 * SECOND;
const LOG_EVERY_MS = 15 * SECOND;

/**
 * These codes say that the request is wrong. An overloaded Temporal gives them for minutes when a Schedule is read, so
 * they end a start only at a step that sets `rejectedForMs`.
 */
const REJECTIONS = [GRPC.invalidArgument, GRPC.notFound, GRPC.alreadyExists, GRPC.failedPrecondition];

/** gRPC reports a failed TLS handshake as "unavailable", and only the text tells it from an outage. */
const TLS_MISTAKES: [RegExp, string][] = [
  [/wrong version number|packet length too long/i, 'The server does not use TLS. Check TEMPORAL_TLS and the port.'],
  [/alert.*(certificate|unknown ca)/i, 'The server refuses the client certificate. Check TEMPORAL_TLS_CLIENT_*.'],
  [
    /certificate/i,
    "The server's certificate is not valid here. Check TEMPORAL_TLS_SERVER_CA_CERT_PATH and TEMPORAL_TLS_SERVER_NAME.",
  ],
];

/** Rejects unless Temporal shows the namespace at once. */
export function pingTemporal(client: Client): Promise<unknown> {
  const { namespace } = client.options;
  return callWithin(client, PING_WITHIN_MS, () => client.workflowService.describeNamespace({ namespace }));
}

/** A Temporal that is only slow, or that refuses the request, is not down. */
export function isTemporalDown(client: Client): Promise<boolean> {
  return pingTemporal(client).then(
    () => false,
    (error: unknown) => isCode(error, GRPC.unavailable),
  );
}

/**
 * Repeats a start-up step for as long as Temporal is down or too busy for it. Rejects at a mistake that waiting cannot
 * cure, and when the process begins to stop.
 *
 * A process often starts during a backlog. Reading a Schedule queries the Schedule's workflow, and Temporal refuses the
 * query while that workflow is behind or another reader waits.
 */
export async function waitForTemporal(
  { client, log, stops }: { client: Client; log: Logger; stops: Stops },
  step: () => Promise<unknown>,
  { attemptMs, rejectedForMs = Infinity }: { attemptMs: number; rejectedForMs?: number } = START_LIMITS,
): Promise<void> {
  let acceptedAt = Date.now();
  let loggedAt = 0;
  for (;;) {
    try {
      await unlessStopping(stops, () => client.connection.withDeadline(Date.now() + attemptMs, step));
      return;
    } catch (error) {
      const { code, details } = findCause(error, isGrpcServiceError) ?? {};
      if (code === undefined) throw error;
      const refusal = refusalIn(error);
      if (refusal) throw refusal;
      const address = client.connection instanceof Connection ? client.connection.options.address : 'its address';
      const [, mistake] = TLS_MISTAKES.find(([text]) => text.test(ownFailureIn(details))) ?? [];
      if (mistake) throw new Failure('temporal', `TLS with Temporal at ${address} failed. ${mistake}`);

      if (!isCode(error, ...REJECTIONS)) acceptedAt = Date.now();
      else if (Date.now() - acceptedAt > rejectedForMs)
        throw new Failure(
          'temporal',
          `Temporal has rejected a request of billhook's for ${rejectedForMs / SECOND} s (gRPC code ${code}). Check its log, its load and its database, then start again.`,
        );

      if (Date.now() - loggedAt >= LOG_EVERY_MS) {
        loggedAt = Date.now();
        const why = isCode(error, GRPC.unavailable)
          ? `Nothing answers at ${address}. If Temporal is up, check TEMPORAL_ADDRESS and TEMPORAL_TLS`
          : `The server at ${address} is too slow or too busy. If this lasts, check the network, its load and its database`;
        log.warn({ grpcCode: code }, `Waiting for Temporal. ${why}`);
      }
    }
    await sleep(SECOND * (0.5 + Math.random()), undefined, { signal: stops.stopping });
  }
}

/** Why this process could not connect. What a proxy says about its own connections is left out. */
function ownFailureIn(details = ''): string {
  return details.startsWith('No connection established') ? details : '';
}
