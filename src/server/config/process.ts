import type { Client } from '@temporalio/client';
import type { ProcessState } from '../../runtime/probes.js';
import type { Sealer } from '../../runtime/seal.js';
import type { Stops } from '../../runtime/stops.js';
import type { Logger, Metrics } from '../../runtime/telemetry.js';
import type { Settings } from './settings.js';

/** What every role is given. The store is not here, because the ingress has none. */
export interface ProcessDeps {
  settings: Settings;
  client: Client;
  sealer: Sealer;
  metrics: Metrics;
  log: Logger;
  stops: Stops;
  state: ProcessState;
}
