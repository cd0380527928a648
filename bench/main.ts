/** `npm run bench`. The report goes to standard output, and progress to standard error. A wrong answer fails the run. */
import { Command, InvalidArgumentError, Option } from 'commander';
import { stopSignal } from '../src/stops.js';
import { createBench, RUN_ORDER, type ScenarioName } from './bench.js';
import { createSupervisor } from './supervisor.js';
import { formatReport, type Row } from './report.js';
import { say, startRig } from './rig.js';
import { scenarioNames, scenarios } from './scenarios/index.js';

const MAX_SCALE = 2;

function parseScale(text: string): number {
  const scale = Number(text);
  if (scale > 0 && scale <= MAX_SCALE) return scale;
  throw new InvalidArgumentError(`It must be above 0 and at most ${MAX_SCALE}, such as 0.1.`);
}

const command = new Command('npm run bench --')
  .description('Measures billhook beside a textbook baseline and bare workflow.start, on servers of its own.')
  .addOption(new Option('--only <scenario...>', 'run only these').choices(scenarioNames))
  .option('--scale <fraction>', 'multiply every size; the targets are set for 1', parseScale, 1)
  .parse();
const { only = scenarioNames, scale } = command.opts<{ only?: ScenarioName[]; scale: number }>();
if (process.platform !== 'linux') command.error('The benchmark reads CPU time and memory from /proc. Run it on Linux.');

const supervisor = createSupervisor();

let report: string | undefined;

async function run(): Promise<number> {
  const rig = await startRig(supervisor);
  const bench = createBench(rig, only, scale);
  const rows = new Map<ScenarioName, Row[]>();
  for (const name of RUN_ORDER.filter((each) => only.includes(each))) {
    say(`Scenario: ${name}`);
    rows.set(name, await scenarios[name](bench));
    // What is measured before a failure or a Ctrl-C took minutes, and is still true.
    const table = scenarioNames.flatMap((each) => rows.get(each) ?? []);
    report = formatReport(table, bench.surges, rig.description, scale);
  }
  return 0;
}

const exitCode = await Promise.race([run(), supervisor.broken, stopSignal().then(() => 130)]).catch(
  (error: unknown) => {
    console.error('The benchmark FAILED.', error);
    return 1;
  },
);
if (report) console.log(report);
await supervisor.stopAll();
process.exit(exitCode);
