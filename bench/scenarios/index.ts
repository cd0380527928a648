import type { Bench } from '../bench.js';
import type { Row } from '../report.js';
import { access } from './access.js';
import { acknowledge } from './acknowledge.js';
import { backlog, outage } from './backlog.js';
import { busyImport } from './busy-import.js';
import { features } from './features.js';
import { frozen } from './frozen.js';
import { growth } from './growth.js';
import { hanging } from './hanging.js';
import { firstImport } from './import.js';
import { largeAccount } from './large-account.js';
import { overload } from './overload.js';
import { reads } from './reads.js';
import { requests, surge } from './requests.js';
import { throughput } from './throughput.js';
import { transitions } from './transitions.js';

/** In the order of the run. Those that leave tasks waiting in Temporal follow the surges, and the last one stops it. */
export const scenarios: Record<string, (bench: Bench) => Promise<Row[]>> = {
  throughput,
  transitions,
  requests,
  surge,
  outage,
  backlog,
  growth,
  import: firstImport,
  'busy-import': busyImport,
  'large-account': largeAccount,
  acknowledge,
  overload,
  hanging,
  features,
  frozen,
  reads,
  access,
};
