/** One real Temporal server for the whole run. Tests keep apart by namespace. */
import { findTemporalCli } from '../../src/temporal/embedded/temporal-cli.js';
import { LIGHT_CONFIG, startTemporalServer } from '../../src/temporal/embedded/temporal-server.js';
import { connectTemporal } from '../../src/temporal/connect.js';
import { setUpNamespace } from '../../src/temporal/namespace.js';

const dynamicConfig = {
  ...LIGHT_CONFIG,
  // Otherwise a workflow is deleted only at the server's next checkpoint, up to a minute later.
  'history.transferProcessorEnsureCloseBeforeDelete': false,
  // billhook uses none of these, and the server would start some of them again for each namespace.
  'worker.enableNamespaceBatcher': false,
  'system.enableDeploymentVersions': false,
  'frontend.WorkerHeartbeatsEnabled': false,
};

/**
 * The server inherits these. On a machine that the tests keep busy, Go's threads spend much of the processor's time
 * waiting for each other, so one thread does the same work for less.
 */
export const GO_RUNTIME = { GOMAXPROCS: '1', GOGC: '400' };

let shared;
let namespaces = 0;
const closers = [];

export function temporalCli() {
  return findTemporalCli({ configured: process.env.TEMPORAL_CLI, say: console.error });
}

/** Mocha's workers use the server of the process that started them. */
export async function sharedTemporal() {
  if (process.env.TEST_TEMPORAL_ADDRESS) return { address: process.env.TEST_TEMPORAL_ADDRESS };
  Object.assign(process.env, GO_RUNTIME);
  return (shared ??= temporalCli().then((cli) => startTemporalServer({ cli, dynamicConfig, uiPort: false })));
}

export function newNamespaceName() {
  return `test-${process.pid}-${++namespaces}`;
}

export async function freshNamespace() {
  const { address } = await sharedTemporal();
  const namespace = newNamespaceName();
  const { client, close } = await connectTemporal({ address }, namespace);
  closers.push(close);
  await setUpNamespace(client);
  return { client, namespace, address };
}

export async function mochaGlobalSetup() {
  // Before any test's clock runs, for a first run has to fetch it.
  if (!process.env.TEMPORAL_CLI) await temporalCli();
}

export async function mochaGlobalTeardown() {
  await Promise.all(closers.map((close) => close()));
  // A failure to start has been reported by the test that asked for it.
  await shared?.then(
    (server) => server.stop(),
    () => undefined,
  );
}
