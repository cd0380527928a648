/** Loaded by `npm test`, whose workers run two files at a time: most of a test's time is spent waiting for the server. */
import { sharedTemporal } from './temporal.js';

export async function mochaGlobalSetup() {
  process.env.TEST_TEMPORAL_ADDRESS = (await sharedTemporal()).address;
}
