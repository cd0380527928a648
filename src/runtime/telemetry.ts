import { pino, type DestinationStream, type Logger } from 'pino';
import { collectDefaultMetrics, Counter, Histogram, Registry } from 'prom-client';
import { Failure, toFailure } from './failure.js';

export type { Logger };

export function createLogger(level: string, destination?: DestinationStream): Logger {
  const formatters = { level: (label: string): object => ({ level: label }) };
  const serializers = { error: describeError };
  return pino({ level, formatters, serializers, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}

/** Logs an error in billhook's own words. An unexpected error also gets the top of its stack. */
function describeError(error: unknown): object {
  const { code, message } = toFailure(error);
  const stack = error instanceof Error && !(error instanceof Failure) ? error.stack?.replace(error.message, '') : '';
  return { code, message, at: stack?.match(/(?<=^ +at ).*:\d+:\d+\)?$/gm)?.slice(0, 5) };
}

/** This process's own counts. The API adds the figures that come from the store. */
export interface Metrics {
  registry: Registry;
  /** The Temporal SDK's metrics, once a worker runs in this process. */
  readSdkMetrics?: () => Registry;
  notifications: Counter<'provider' | 'outcome'>;
  refusals: Counter<'provider' | 'cause'>;
  acknowledgeSeconds: Histogram<'provider'>;
  commitSeconds: Histogram<'provider'>;
}

/** The text of /metrics: this process's own metrics, and any `more`. */
export function renderRegistries({ registry, readSdkMetrics }: Metrics, ...more: Registry[]): Promise<string> {
  return Registry.merge([registry, ...(readSdkMetrics ? [readSdkMetrics()] : []), ...more]).metrics();
}

export function createMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  return {
    registry,
    notifications: new Counter({
      name: 'billhook_notifications_total',
      help: 'Notifications posted to the ingress, by outcome: accepted, duplicate or refused.',
      labelNames: ['provider', 'outcome'],
      registers,
    }),
    refusals: new Counter({
      name: 'billhook_refusals_total',
      help: 'Notifications refused, by cause.',
      labelNames: ['provider', 'cause'],
      registers,
    }),
    acknowledgeSeconds: new Histogram({
      name: 'billhook_acknowledge_seconds',
      help: 'Time from a request to its answer.',
      labelNames: ['provider'],
      buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 4],
      registers,
    }),
    commitSeconds: new Histogram({
      name: 'billhook_commit_seconds',
      help: 'Time from receiving a notification to committing the state that answers it.',
      labelNames: ['provider'],
      buckets: [0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300, 1800],
      registers,
    }),
  };
}
