import { DefaultLogger, makeTelemetryFilterString, Runtime, type LogEntry } from '@temporalio/worker';
import type { Logger } from '../runtime/telemetry.js';
import { createSdkMetrics, type SdkMetrics } from './sdk-metrics.js';

let installed: SdkMetrics | undefined;

/**
 * Sends the SDK's log into ours, leaves signals to the command, and returns the SDK's metrics. There is one runtime for a
 * process.
 */
export function installRuntime(log: Logger): SdkMetrics {
  if (installed) return installed;
  installed = createSdkMetrics();

  // Pass on only the fields that identify the work, because the SDK's other fields can hold payloads.
  function forward({ level, message, meta = {} }: LogEntry): void {
    const { workflowId, activityType, error } = meta as Record<string, unknown>;
    // Activities and notifications report their own failures, with the reason.
    if (message === 'Activity failed' || message === 'Workflow failed') return;
    log[level === 'ERROR' ? 'error' : 'warn'](
      { workflowId, activityType, ...(error !== undefined && { error }) },
      `Temporal SDK: ${message}`,
    );
  }

  Runtime.install({
    logger: new DefaultLogger('WARN', forward),
    shutdownSignals: [],
    telemetryOptions: {
      logging: { filter: makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' }), forward: {} },
      metrics: { buffer: installed.buffer },
    },
  });
  return installed;
}
