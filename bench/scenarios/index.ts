import type { ScenarioName } from '../bench.js';
import { access } from './access.js';
import { acknowledge } from './acknowledge.js';
import { backlog } from './backlog.js';
import { growth } from './growth.js';
import { firstImport } from './import.js';
import { overload } from './overload.js';
import { requests } from './requests.js';
import { throughput } from './throughput.js';
import { transitions } from './transitions.js';

/** In the order of the report. */
export const scenarios = {
  requests,
  backlog,
  transitions,
  throughput,
  acknowledge,
  overload,
  import: firstImport,
  access,
  growth,
} satisfies Record<ScenarioName, unknown>;
export const scenarioNames = Object.keys(scenarios) as ScenarioName[];
