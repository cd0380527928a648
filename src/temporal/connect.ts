import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  Connection,
  defaultGrpcRetryOptions,
  makeGrpcRetryInterceptor,
  type TLSConfig,
} from '@temporalio/client';
import { Failure } from '../failure.js';
import type { Settings } from '../config/index.js';

export interface TemporalTarget {
  address: string;
  tls?: TLSConfig | boolean;
  apiKey?: string;
}

/** TLS is on wherever an API key or a certificate is given, as Temporal Cloud needs. */
export function targetOf(settings: Settings, address: string): TemporalTarget {
  const { TEMPORAL_TLS_CLIENT_CERT_PATH: crt, TEMPORAL_TLS_CLIENT_KEY_PATH: key, TEMPORAL_API_KEY: apiKey } = settings;
  const tls: TLSConfig = {
    clientCertPair: crt && key && { crt, key },
    serverRootCACertificate: settings.TEMPORAL_TLS_SERVER_CA_CERT_PATH,
    serverNameOverride: settings.TEMPORAL_TLS_SERVER_NAME,
  };
  const secure = settings.TEMPORAL_TLS ?? (apiKey !== undefined || Object.values(tls).some(Boolean));
  return { address, apiKey, tls: secure && tls };
}

export interface Connected {
  client: Client;
  close: () => Promise<void>;
}

/** By default a call backs off for 20 s, and a channel for two minutes. Every caller here has a retry of its own. */
const RETRY = { maxAttempts: 4, maxIntervalMs: () => 500 };
const RECONNECT_MS = 2000;

export async function connectTemporal(target: TemporalTarget, namespace: string): Promise<Connected> {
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

  try {
    await connection.ensureConnected();
  } catch {
    await close();
    throw new Failure(
      'temporal',
      `Temporal does not answer at ${target.address}. Check TEMPORAL_ADDRESS, and TEMPORAL_API_KEY or TEMPORAL_TLS_* where it needs them.`,
    );
  }
  return { client: new Client({ connection, namespace }), close };
}
