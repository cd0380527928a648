/** `billhook compare` on the large store of reads.ts, with a file in which every row differs. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildBillhook } from '../../chaos/build.js';
import { accessPath, replyOf, type Api } from '../billhook.js';
import { clock, median } from '../load.js';
import { figure, type Row } from '../report.js';
import { say } from '../rig.js';
import { seededAccount } from '../seed.js';
import { peakResidentMb } from '../usage.js';

const MOST_SECONDS = 60;
const MOST_MB = 300;
const READ_EVERY_MS = 100;
const NEWLINE = 10;

export async function measureCompare(api: Api, accounts: number): Promise<Row> {
  say(`Comparing ${accounts} rows`);
  const cwd = await mkdtemp(join(tmpdir(), 'billhook-compare-'));
  try {
    const rows = Array.from({ length: accounts }, (_, n) => `${seededAccount(n + 1)},t,another-plan,2\n`);
    await writeFile(join(cwd, 'ours.csv'), `account,access,plan,seats\n${rows.join('')}`);
    const { seconds, peakMb, lines, readsMs } = await runCompare(api, cwd);
    // Besides the file's rows, there are the header and the account that the seeded ones were copied from.
    assert.equal(lines, accounts + 2);
    return {
      measure: `\`billhook compare --csv\` of ${figure(accounts)} rows that all differ`,
      target: `under ${MOST_SECONDS} s and ${MOST_MB} MB`,
      billhook:
        `${figure(seconds)} s and ${figure(peakMb)} MB; access reads meanwhile took ${figure(median(readsMs))} ms, ` +
        `and at most ${figure(Math.max(...readsMs))} ms`,
      comparison: '',
      met: seconds < MOST_SECONDS && peakMb < MOST_MB,
    };
  } finally {
    await rm(cwd, { recursive: true });
  }
}

async function runCompare(
  api: Api,
  cwd: string,
): Promise<{ seconds: number; peakMb: number; lines: number; readsMs: number[] }> {
  const args = [await buildBillhook(), 'compare', 'ours.csv', '--csv'];
  const began = clock();
  const child = spawn(process.execPath, args, {
    cwd,
    env: { BILLHOOK_API_URL: api.url, BILLHOOK_READ_TOKEN: api.readToken },
  });
  const [closed, notes] = [once(child, 'close'), text(child.stderr)];
  let [lines, peakMb] = [0, 0];
  child.stdout.on('data', (chunk: Buffer) => {
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) lines++;
  });

  const readsMs = [];
  while (child.exitCode === null && child.signalCode === null) {
    // A process that has just ended reports no memory.
    peakMb = peakResidentMb(child.pid ?? NaN) || peakMb;
    const answer = await api.ask(accessPath(seededAccount(1)));
    assert.ok(replyOf(answer).access);
    readsMs.push(answer.seconds * 1000);
    await sleep(READ_EVERY_MS);
  }
  await closed;
  assert.match(await notes, /would change plan or seats/);
  return { seconds: clock() - began, peakMb, lines, readsMs };
}
