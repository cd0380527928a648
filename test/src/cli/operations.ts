import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

export const page = read('docs/operations.md');
export const rules = parse(read('deploy/alerts.yml')).groups.flatMap((group) => group.rules);
