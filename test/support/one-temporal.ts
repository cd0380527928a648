/** Loaded by `npm test`, whose workers run several files at a time: much of a test's time is spent waiting. */
import { emptyStore } from './data-folder.js';
import { sharedTemporal } from './temporal.js';

export async function mochaGlobalSetup() {
  const [server, store] = await Promise.all([sharedTemporal(), emptyStore()]);
  Object.assign(process.env, { TEST_TEMPORAL_ADDRESS: server.address, TEST_EMPTY_STORE: store });
}
