/** A worker that runs the real `runJob`, on jobs that a test defines. */
import { NativeConnection, Worker } from '@temporalio/worker';
import { runJobSteps } from '../../activities/jobs.js';
import { jobs } from '../../src/jobs/index.js';
import { createLogger } from '../../src/runtime/telemetry.js';
import { watchForBacklog } from '../../src/temporal/backlog.js';
import { workflowBundle } from '../../src/temporal/bundle.js';
import { redactErrors } from '../../src/temporal/redact-errors.js';
import { installRuntime } from '../../src/temporal/runtime.js';
import { TASK_QUEUE } from '../../workflows/messages.js';
import { freshNamespace } from '../support/temporal.js';

export function useJobWorker() {
  let connection, worker, ended;
  const added = [];
  function defineJob(name, step) {
    const job = { name, summary: 'A job of the tests', step };
    jobs.set(name, job);
    added.push(name);
    return job;
  }

  const context = { defineJob, client: undefined };

  before(async () => {
    const { client, namespace, address } = await freshNamespace();
    context.client = client;
    installRuntime(createLogger('silent'));
    connection = await NativeConnection.connect({ address });
    worker = await Worker.create({
      connection,
      namespace,
      taskQueue: TASK_QUEUE,
      workflowBundle: await workflowBundle(),
      activities: { runJobSteps: runJobSteps.bind(null, { backlog: watchForBacklog() }) },
      interceptors: { activity: [redactErrors(() => undefined)] },
    });
    ended = worker.run();
  });
  after(async () => {
    for (const name of added) jobs.delete(name);
    worker?.shutdown();
    await ended;
    await connection?.close();
  });

  return context;
}
