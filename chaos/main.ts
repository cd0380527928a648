import { Command, InvalidArgumentError } from 'commander';
import { stopSignal } from '../src/stops.js';
import type { Violation } from './observations.js';
import { findViolations } from './oracle.js';
import { runChaos, type Size } from './run.js';
import { summarize } from './summary.js';

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

const size = new Command('npm run chaos --')
  .description('Runs billhook through lost webhooks, a failing Recurly and kill -9, then checks what it promised.')
  .option('--seed <n>', 'decides the steps, the faults and the order of the kills', wholeNumber(0, 2 ** 32 - 1), 1)
  .option('--notifications <n>', 'at least this many are made', wholeNumber(1, 20_000), 400)
  .option('--kills <n>', 'every four hit ingress, worker, Temporal and PostgreSQL once', wholeNumber(0, 1000), 7)
  .parse()
  .opts<Size>();

const startedAt = Date.now();
const say = (line: string): void =>
  console.log(`${((Date.now() - startedAt) / 1000).toFixed(0).padStart(4)} s  ${line}`);

const ending = new AbortController();
const stops: (() => Promise<void> | void)[] = [];
const violations: Violation[] = [];

void stopSignal().then(() => {
  say('Interrupted; clearing up');
  ending.abort();
});

function onCrash(detail: string): void {
  violations.push({ kind: 'crash', detail });
  ending.abort();
}

/** Returns whether the run went on until billhook was idle. */
async function run(): Promise<boolean> {
  say(`Seed ${size.seed}, ${size.notifications} notifications, ${size.kills} kills`);
  const outcome = await runChaos(size, { onStop: (stop) => stops.push(stop), onCrash, signal: ending.signal, say });
  violations.push(...findViolations(outcome.seen));
  say(outcome.stall ? `It never became idle: ${outcome.stall}\n${outcome.warnings.join('\n')}` : 'billhook is idle');
  console.log(['', ...summarize(outcome)].join('\n'));
  return !outcome.stall;
}

const finished = await run().catch((error: unknown) => {
  if (!ending.signal.aborted) console.error(`chaos: ${error instanceof Error ? error.message : String(error)}`);
  return false;
});
ending.abort();
for (const stop of stops.reverse()) await Promise.resolve().then(stop).catch(console.error);

if (finished || violations.length > 0) console.log(`Violations      ${violations.length}`);
for (const { kind, detail } of violations) console.log(`  ${kind}: ${detail}`);
process.exitCode = finished && violations.length === 0 ? 0 : 1;
