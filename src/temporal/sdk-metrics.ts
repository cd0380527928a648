/** Turns the Temporal SDK's buffered metrics into Prometheus metrics, so that the SDK needs no port of its own. */
import type { Metric } from '@temporalio/common';
import { MetricsBuffer, type BufferedMetricUpdate } from '@temporalio/worker';
import { Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import { SECOND } from '../billing/time.js';

/** Any other label is dropped, so that no later version of the SDK can put a workflow's id or an account into one. */
const LABELS = [
  'namespace',
  'task_queue',
  'workflow_type',
  'activity_type',
  'worker_type',
  'poller_type',
  'operation',
  'status_code',
  'failure_reason',
];
const SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600];

type Recorder = (labels: Record<string, string>, value: number) => void;

export interface SdkMetrics {
  buffer: MetricsBuffer;
  /** Brings the registry up to date, and returns it. */
  read: () => Registry;
}

export function createSdkMetrics(): SdkMetrics {
  const buffer = new MetricsBuffer({ maxBufferSize: 100_000, useSecondsForDurations: true });
  const registry = new Registry();
  const recorders = new Map<string, Recorder>();

  function record({ metric, attributes, value }: BufferedMetricUpdate): void {
    const recorder = recorders.get(metric.name) ?? createRecorder(metric, registry);
    recorders.set(metric.name, recorder);
    const labels: Record<string, string> = {};
    for (const name of LABELS) if (name in attributes) labels[name] = String(attributes[name]);
    recorder(labels, value);
  }

  function read(): Registry {
    for (const update of buffer.retrieveUpdates()) record(update);
    return registry;
  }

  // The buffer would fill up between scrapes, and in a process that nobody scrapes.
  setInterval(read, SECOND).unref();
  return { buffer, read };
}

/** Names follow Prometheus's conventions: a counter ends in `_total`, and a duration in `_seconds`. */
function createRecorder({ name: given, kind, unit, description }: Metric, registry: Registry): Recorder {
  const name = given.replace(/\W/g, '_');
  const options = { name, help: description?.trim() ? description : name, labelNames: LABELS, registers: [registry] };
  if (kind === 'counter') {
    const counter = new Counter({ ...options, name: `${name.replace(/_total$/, '')}_total` });
    return (labels, value) => counter.inc(labels, value);
  }
  if (kind === 'histogram') {
    const histogram = new Histogram(
      unit === 's'
        ? { ...options, name: `${name}_seconds`, buckets: SECONDS }
        : { ...options, buckets: exponentialBuckets(1, 8, 8) },
    );
    return (labels, value) => histogram.observe(labels, value);
  }
  const gauge = new Gauge(options);
  return (labels, value) => (kind === 'gauge' ? gauge.set(labels, value) : gauge.inc(labels, value));
}
