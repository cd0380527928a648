import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { historyToJSON } from '@temporalio/common/proto-utils';

export const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

/** It never replaces a history, which may be a released version's. */
export function saveHistory(name, { history, ...rest }, under = version) {
  const folder = new URL(`${under}/`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  const text = JSON.stringify({ ...rest, history: JSON.parse(historyToJSON(history)) });
  writeFileSync(new URL(`${name}.json`, folder), `${text.replaceAll(`${process.pid}@${hostname()}`, 'worker')}\n`, {
    flag: 'wx',
  });
}
