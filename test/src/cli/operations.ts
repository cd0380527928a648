import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

export const alertsPage = read('docs/guides/alerts.md');
export const metricsPage = read('docs/reference/metrics.md');
export const comparePage = read('docs/reference/compare.md');
export const securityPage = read('docs/security.md');
export const rules = parse(read('deploy/alerts.yml')).groups.flatMap((group) => group.rules);
export const queries = JSON.parse(read('deploy/dashboard.json')).panels.flatMap(({ targets }) =>
  targets.map(({ expr }) => expr),
);
