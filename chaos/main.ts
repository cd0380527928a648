import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { stopSignal } from '../src/runtime/stops.js';
import { explain, saveObservations } from './evidence.js';
import type { Violation } from './observations.js';
import { findViolations } from './oracle/index.js';
import { runChaos, type Size } from './run.js';
import { rowOf, summarize, toTable, type Row } from './summary.js';

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

const addSeed = (text: string, earlier: number[] = []): number[] => [...earlier, wholeNumber(0, 2 ** 32 - 1)(text)];

const { seed: seeds = [1], ...size } = new Command('npm run chaos --')
  .description(
    'Runs billhook through lost webhooks, a failing Recurly, kill -9, lost data, a restore and erasures, then checks what it promised.',
  )
  .option('--seed <n...>', 'decides the steps and the order of the faults; one run for each (default: 1)', addSeed)
  .option('--notifications <n>', 'at least this many are sent in each run', wholeNumber(1, 20_000), 1000)
  .option(
    '--faults <n>',
    'of process or storage, in each run; the first nine are one of each',
    wholeNumber(0, 1000),
    26,
  )
  .parse()
  .opts<Omit<Size, 'seed'> & { seed?: number[] }>();

const git = spawnSync('git', ['describe', '--always', '--dirty', '--exclude=*'], { encoding: 'utf8' });
const commit = git.status === 0 ? git.stdout.trim() : 'unknown';

const interrupted = new AbortController();
void stopSignal().then(() => {
  console.log('Interrupted; clearing up');
  interrupted.abort();
});

/** Returns its row if billhook became idle. Unless it passed, its logs are kept. */
async function run(seed: number): Promise<Row | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'billhook-chaos-'));
  const startedAt = Date.now();
  function print(...lines: string[]): void {
    console.log(lines.join('\n'));
    appendFileSync(join(folder, 'run.log'), `${lines.join('\n')}\n`);
  }
  const say = (line: string): void =>
    print(
      `${new Date().toISOString().slice(11, 19)} ${((Date.now() - startedAt) / 1000).toFixed(0).padStart(4)} s  ${line}`,
    );

  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, interrupted.signal]);
  const stops: (() => Promise<void> | void)[] = [];
  const violations: Violation[] = [];
  function onCrash(detail: string): void {
    violations.push({ kind: 'crash', detail });
    ending.abort();
  }

  say(`Commit ${commit}, seed ${seed}, ${size.notifications} notifications, ${size.faults} faults`);
  const options = { folder, onStop: (stop: (typeof stops)[number]) => stops.push(stop), onCrash, signal, say };
  const outcome = await runChaos({ ...size, seed }, options).catch((error: unknown) => {
    if (!signal.aborted) say(`The run failed: ${error instanceof Error ? error.message : String(error)}`);
  });
  ending.abort();
  for (const stop of stops.reverse()) await Promise.resolve().then(stop).catch(console.error);

  if (outcome) {
    violations.push(...findViolations(outcome.seen));
    say(outcome.stall ? `It never became idle: ${outcome.stall}` : 'billhook is idle');
    print('', ...summarize(outcome));
  }
  if (outcome ?? violations.length > 0)
    print(`Violations      ${violations.length}`, ...explain(violations, outcome?.seen), '');

  const row = outcome && !outcome.stall ? rowOf(outcome, violations.length) : undefined;
  if (row && violations.length === 0) rmSync(folder, { recursive: true, force: true });
  else {
    process.exitCode = 1;
    saveObservations(folder, violations, outcome?.seen);
    print(`The logs, Temporal's files and all that the oracle saw are in ${folder}`, '');
  }
  return row;
}

const rows: [number, Row][] = [];
for (const seed of seeds) {
  const row = interrupted.signal.aborted ? undefined : await run(seed);
  if (row) rows.push([seed, row]);
}
if (rows.length > 0) console.log(toTable(commit, rows).join('\n'));
