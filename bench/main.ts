/** `npm run bench`. The report goes to standard output, and progress to standard error. A wrong answer fails the run. */
import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { buildBillhook } from '../chaos/build.js';
import { stopSignal } from '../src/runtime/stops.js';
import { createBench, type Bench } from './bench.js';
import { createSupervisor } from './supervisor.js';
import { cellsOf, formatReport, tableLine, type Row } from './report.js';
import { say, startRig } from './rig.js';
import { scenarios } from './scenarios/index.js';

const MAX_SCALE = 2;
const names = Object.keys(scenarios);

function parseScale(text: string): number {
  const scale = Number(text);
  if (scale > 0 && scale <= MAX_SCALE) return scale;
  throw new InvalidArgumentError(`It must be above 0 and at most ${MAX_SCALE}, such as 0.1.`);
}

function parseNames(text: string, earlier: string[] = []): string[] {
  const chosen = text.split(',');
  if (chosen.every((name) => names.includes(name))) return [...earlier, ...chosen];
  throw new InvalidArgumentError(`The scenarios are ${names.join(', ')}.`);
}

const command = new Command('npm run bench --')
  .description('Measures billhook beside a textbook baseline, pg-boss and billhook 0.2.0, on servers of its own.')
  .option('--only <scenarios...>', `run only these, with commas between: ${names.join(', ')}`, parseNames)
  .option('--scale <fraction>', 'multiply every size; the targets are set for 1', parseScale, 1)
  .option('--profile <folder>', "write a CPU profile of each of billhook's workers there", (text) => resolve(text))
  .parse();
const { only = names, scale, profile } = command.opts<{ only?: string[]; scale: number; profile?: string }>();
if (process.platform !== 'linux') command.error('The benchmark reads CPU time and memory from /proc. Run it on Linux.');

const supervisor = createSupervisor();
const rows: Row[] = [];
let bench: Bench | undefined;

async function run(): Promise<number> {
  const [rig] = await Promise.all([startRig(supervisor, profile), buildBillhook()]);
  bench = createBench(rig, scale);
  let exitCode = 0;
  for (const [name, scenario] of Object.entries(scenarios).filter(([name]) => only.includes(name))) {
    say(`Scenario: ${name}`);
    const measured = await scenario(bench)
      .finally(supervisor.stopProcesses)
      .catch((error: unknown): Row[] => {
        console.error(error);
        exitCode = 1;
        const [reason] = String(error).split('\n');
        return [
          {
            measure: `The scenario \`${name}\``,
            target: '',
            billhook: `failed: ${reason}`,
            comparison: '',
            met: false,
          },
        ];
      });
    for (const row of measured) say(tableLine(cellsOf(row)));
    rows.push(...measured);
  }
  return exitCode;
}

const exitCode = await Promise.race([run(), stopSignal().then(() => 130)]).catch((error: unknown) => {
  console.error('The benchmark FAILED.', error);
  return 1;
});
// Print the report even after a Ctrl-C, since the finished scenarios took minutes and are still valid.
if (bench) console.log(formatReport(rows, bench));
await supervisor.stopAll();
process.exit(exitCode);
