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
};
export type ScenarioName = keyof typeof scenarios;
export const scenarioNames = Object.keys(scenarios) as ScenarioName[];

/** Timings that are compared run next to each other. The last three leave tasks waiting in Temporal, and then stop it. */
export const RUN_ORDER: ScenarioName[] = [
  'import',
  'throughput',
  'growth',
  'transitions',
  'requests',
  'backlog',
  'acknowledge',
  'overload',
  'access',
];
