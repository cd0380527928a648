/** An application's own namespace and worker, with the workflows of the examples. */
import { fileURLToPath } from 'node:url';
import { createActivities } from '../../examples/workflows/activities.js';
import { bundleExample, startExampleWorker } from '../../src/dev/demo/example-worker.js';
import { createLogger } from '../../src/runtime/telemetry.js';
import { installRuntime } from '../../src/temporal/runtime.js';
import { freshNamespace } from './temporal.js';

let bundle;

/** `did` lists what its activities have done. */
export async function startApplication(askBillhook = undefined, moreActivities = {}) {
  installRuntime(createLogger('silent'));
  bundle ??= bundleExample(fileURLToPath(new URL('../src/sdk/workflow/workflows.ts', import.meta.url)));
  const { client, namespace, address } = await freshNamespace();
  const did = [];
  const activities = { ...createActivities((line) => did.push(line), askBillhook), ...moreActivities };
  return {
    client,
    namespace,
    did,
    bundle: await bundle,
    stop: await startExampleWorker({ address }, namespace, activities, await bundle),
  };
}
