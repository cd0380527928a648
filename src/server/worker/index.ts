import { setFlagsFromString } from 'node:v8';
import { NativeConnection, Worker, type WorkerOptions } from '@temporalio/worker';
import { createActivities } from '../../../activities/index.js';
import type { Clock } from '../../billing/time.js';
import { wakeEndpoints } from '../../delivery/wake.js';
import { watchForBacklog } from '../../temporal/backlog.js';
import { redactErrors } from '../../temporal/redact-errors.js';
import { connectProviders, isComplete } from '../../providers/index.js';
import type { Db } from '../../store/open.js';
import { TASK_QUEUE } from '../../../workflows/messages.js';
import type { ProcessDeps } from '../config/process.js';
import { workflowBundle } from '../../temporal/bundle.js';
import type { TemporalTarget } from '../../temporal/connect.js';
import { retentionDays } from '../../temporal/namespace.js';
import { installRuntime } from '../../temporal/runtime.js';
import { isTemporalDown, waitForTemporal } from '../../temporal/wait.js';

/** A task spends most of its time waiting in a batch, and the number of slots limits the size of a batch. */
const SLOTS = {
  maxConcurrentWorkflowTaskExecutions: 200,
  maxConcurrentLocalActivityExecutions: 200,
  maxConcurrentActivityTaskExecutions: 1000,
  // A subscription is quiet for a month at a time, so a larger cache would hold memory and save nothing.
  maxCachedWorkflows: 500,
};

export async function startWorker(parts: ProcessDeps, db: Db, target: TemporalTarget, clock?: Clock): Promise<void> {
  const { settings, client, sealer, metrics, log, stops } = parts;
  // On a machine with much memory, V8 lets the heap grow to four times its live size before it collects the garbage.
  setFlagsFromString('--heap-growing-percent=40');
  metrics.readSdkMetrics = installRuntime(log).read;
  const policy = { graceMs: settings.BILLHOOK_GRACE ?? null, marginMs: settings.BILLHOOK_TIMER_MARGIN, clock };
  const deps = {
    db,
    client,
    sealer,
    policy,
    isComplete,
    backlog: watchForBacklog(),
    wakeEndpoints: () => wakeEndpoints({ db, client }),
  };
  const stopping = new AbortController();
  const providers = await connectProviders(settings, deps);
  const activities = createActivities({
    ...deps,
    providers,
    settings,
    firstDeliveryWaitMs: settings.BILLHOOK_DELIVERY_BACKOFF,
    stopping: stopping.signal,
    observeCommit: (provider, seconds) => metrics.commitSeconds.observe({ provider }, seconds),
  });
  const interceptor = redactErrors((error, { info: { activityType, workflowExecution, attempt, isLocal } }) => {
    // A local attempt is always followed by a regular one, which reports the failure if it lasts.
    log[isLocal ? 'debug' : 'warn'](
      { activityType, workflowId: workflowExecution?.workflowId, attempt, error },
      'Activity failed',
    );
  });

  const connection = await despiteOutage(parts, () => NativeConnection.connect(target));
  const options = {
    connection,
    namespace: client.options.namespace,
    taskQueue: TASK_QUEUE,
    workflowBundle: await workflowBundle(),
    activities,
    interceptors: { activity: [interceptor] },
    shutdownGraceTime: '2 seconds',
    shutdownForceTime: '20 seconds',
    ...SLOTS,
  } satisfies WorkerOptions;
  const worker = await despiteOutage(parts, () => Worker.create(options));

  const ended = worker.run();
  stops.watch(ended);
  stops.add(async () => {
    stopping.abort();
    if (worker.getState() === 'RUNNING') worker.shutdown();
    // A store that is down must not keep the connection open.
    await ended.finally(() => Promise.allSettled(Object.values(providers).map(async ({ close }) => close?.())));
    await connection.close();
  });
  stops.repeat(settings.BILLHOOK_RECONCILE_EVERY, async () => {
    for (const { check } of Object.values(providers)) await check?.();
  });
}

/** The worker's errors have no gRPC code, so the client is asked whether Temporal has gone down since it last answered. */
async function despiteOutage<Result>(parts: ProcessDeps, step: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (!(await isTemporalDown(parts.client))) throw error;
    }
    await waitForTemporal(parts, () => retentionDays(parts.client));
  }
}
