/** Runs the workflows of examples/ in this process, as an application's own worker would. */
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Worker, type WorkflowBundle } from '@temporalio/worker';
import type { TemporalTarget } from '../../temporal/connect.js';

export const TASK_QUEUE = 'app';

const source = (path: string): string => fileURLToPath(new URL(path + extname(import.meta.url), import.meta.url));

/** Points `billhook-sdk/workflow` at billhook's own copy, because that package is not installed here. */
export function bundleExample(
  workflowsPath = source('../../../examples/workflows/workflows'),
): Promise<WorkflowBundle> {
  return bundleWorkflowCode({
    workflowsPath,
    logger: new DefaultLogger('ERROR'),
    webpackConfigHook(config) {
      Object.assign(config.resolve?.alias ?? {}, { 'billhook-sdk/workflow': source('../../sdk/workflow/index') });
      return config;
    },
  });
}

/** Returns a function that stops the worker. */
export async function startExampleWorker(
  target: TemporalTarget,
  namespace: string,
  activities: object,
  workflowBundle: WorkflowBundle,
): Promise<() => Promise<void>> {
  const connection = await NativeConnection.connect(target);
  const worker = await Worker.create({ connection, namespace, taskQueue: TASK_QUEUE, workflowBundle, activities });
  const ended = worker.run().finally(() => connection.close());
  ended.catch(() => undefined);
  return () => {
    if (worker.getState() === 'RUNNING') worker.shutdown();
    return ended;
  };
}
