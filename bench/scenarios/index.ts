import type { Bench } from '../bench.js';
import type { Row } from '../report.js';
import { access } from './access.js';
import { acknowledge } from './acknowledge.js';
import { backfill } from './backfill.js';
import { backlog, outage } from './backlog.js';
import { busyImport } from './busy-import.js';
import { endpoint } from './endpoint.js';
import { features } from './features.js';
import { frozen } from './frozen.js';
import { growth } from './growth.js';
import { hanging } from './hanging.js';
import { idle } from './idle.js';
import { firstImport } from './import.js';
import { largeAccount } from './large-account.js';
import { latency } from './latency.js';
import { overload } from './overload.js';
import { queue } from './queue.js';
import { reads } from './reads.js';
import { simulation } from './simulation.js';
import { throughput } from './throughput.js';
import { transitions } from './transitions.js';

/** The scenarios, in running order. Those that leave tasks in Temporal follow the surges, and the last stops Temporal. */
export const scenarios: Record<string, (bench: Bench) => Promise<Row[]>> = {
  throughput,
  transitions,
  endpoint,
  idle,
  queue,
  backfill,
  latency,
  simulation,
  hanging,
  features,
  outage,
  backlog,
  growth,
  import: firstImport,
  'busy-import': busyImport,
  'large-account': largeAccount,
  acknowledge,
  overload,
  frozen,
  reads,
  access,
};
