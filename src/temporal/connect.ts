import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  Connection,
  defaultGrpcRetryOptions,
  makeGrpcRetryInterceptor,
  type TLSConfig,
} from '@temporalio/client';
import { Failure } from '../runtime/failure.js';

export interface TemporalTarget {
  address: string;
  tls?: TLSConfig | boolean;
  apiKey?: string;
}

export interface Connected {
  client: Client;
  close: () => Promise<void>;
}

/** By default a call backs off for 20 s, and a channel for two minutes. Every caller here has a retry of its own. */
const RETRY = { maxAttempts: 4, maxIntervalMs: () => 500 };
const RECONNECT_MS = 2000;

/** The client connects at its first call, so Temporal need not be up yet. */
export function createTemporalClient(target: TemporalTarget, namespace: string): Connected {
  const { delayFunction, retryableDecider } = defaultGrpcRetryOptions(RETRY);
  let closing = false;
  let lastRetryAt = 0;
  const retries = makeGrpcRetryInterceptor({
    retryableDecider: (attempt, status) => !closing && retryableDecider(attempt, status),
    delayFunction(attempt, status) {
      const delay = delayFunction(attempt, status);
      lastRetryAt = Math.max(lastRetryAt, Date.now() + delay);
      return delay;
    },
  });
  const connection = Connection.lazy({
    ...target,
    interceptors: [retries],
    channelArgs: { 'grpc.max_reconnect_backoff_ms': RECONNECT_MS },
  });

  // A retry that fired on a closed channel would throw where nothing can catch it.
  async function close(): Promise<void> {
    closing = true;
    await sleep(Math.max(0, lastRetryAt - Date.now() + 10));
    await connection.close();
  }

  return { client: new Client({ connection, namespace }), close };
}

/** For a command, which fails if Temporal does not answer. */
export async function connectTemporal(target: TemporalTarget, namespace: string): Promise<Connected> {
  const { client, close } = createTemporalClient(target, namespace);
  try {
    await client.connection.ensureConnected();
  } catch {
    await close();
    throw new Failure(
      'temporal',
      `Temporal does not answer at ${target.address}. Check TEMPORAL_ADDRESS, and TEMPORAL_API_KEY or TEMPORAL_TLS_* where it needs them.`,
    );
  }
  return { client, close };
}
