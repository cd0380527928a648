import type { Bench } from './bench.js';
import { median, SENDERS } from './load.js';
import { parts, type Surge } from './surge.js';

export interface Row {
  measure: string;
  target: string;
  billhook: string;
  comparison: string;
  /** Absent for a figure that has no target. */
  met?: boolean;
  /** A note under the table on how the row was measured. */
  method?: string;
}

/** Rounds to three significant digits, but keeps every digit before the decimal point. */
export function figure(value: number): string {
  const digits = value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString('en-US', digits);
}

export function rateOf({ notifications, seconds }: Surge): number {
  return notifications / seconds;
}

export function describeLatency(latencies: number[]): string {
  return `median ${figure(median(latencies))} s, slowest ${figure(Math.max(...latencies))} s`;
}

type Line = [name: string, valueOf: (surge: Surge) => number | undefined];

const IN_ALL: Line[] = [
  ['Renewals', ({ renewals }) => renewals],
  ['Events delivered', ({ events }) => events],
  ['Seconds, first POST to last commit or event', ({ seconds }) => seconds],
  ['Notifications a second', rateOf],
  ['Posts sent again after a 503', ({ resent }) => resent],
  ['Recurly requests answered 429 or 503', ({ refusedRequests }) => refusedRequests],
  ['Local activities', ({ temporal }) => temporal?.localActivities],
  ['Regular activities', ({ temporal }) => temporal?.regularActivities],
  ['Retries of regular activities', ({ temporal }) => temporal?.activityRetries],
  ['Workflow tasks done again', ({ temporal }) => temporal?.repeatedTasks],
  ['Sticky queue time-outs', ({ temporal }) => temporal?.stickyTimeouts],
  ["Worker's peak resident MB", ({ workerPeakMb }) => workerPeakMb],
];

/** The calls that make Temporal write. */
const WRITES = [
  'StartWorkflowExecution',
  'SignalWithStartWorkflowExecution',
  'RespondWorkflowTaskCompleted',
  'RespondWorkflowTaskFailed',
  'RespondActivityTaskCompleted',
  'RespondActivityTaskFailed',
];

const A_RENEWAL: Line[] = [
  ['Recurly requests', ({ requests }) => requests],
  ['State transitions', ({ temporal }) => temporal?.transitions],
  ['Temporal Cloud actions', ({ temporal }) => temporal?.actions],
  ['History bytes', ({ temporal }) => temporal?.bytes],
  ...WRITES.map((method): Line => [`Calls of ${method}`, ({ calls }) => calls.get(method) ?? 0]),
  ...parts.map((part): Line => [`CPU seconds: ${part}`, ({ cpuSeconds }) => cpuSeconds[part]]),
];

const SURGE_NOTES = [
  `A renewal is four notifications, posted in order by ${SENDERS} senders to processes that have just started.`,
  "Recurly's API rate limit is 5,000 in 5 minutes unless another is named. The baseline's is never reached.",
  'The reconcile Schedule is paused, and its own workflow is not counted. Actions are estimated from the histories and the activity heartbeats. A blank cell was not counted.',
];

export function tableLine(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map(tableLine).join('\n');
}

function surgeTable(title: string, lines: Line[], surges: Surge[], divisorOf: (surge: Surge) => number): string {
  const cell = (value: number | undefined, divisor: number): string =>
    value === undefined ? '' : figure(value / divisor);
  return table(
    [title, ...surges.map((surge) => surge.title)],
    lines.map(([name, valueOf]) => [name, ...surges.map((surge) => cell(valueOf(surge), divisorOf(surge)))]),
  );
}

export function cellsOf({ measure, target, billhook, comparison, met }: Row): string[] {
  return [measure, target, billhook, comparison, met === undefined ? '' : met ? 'met' : '**missed**'];
}

export function formatReport(rows: Row[], { rig, scale, surges, firstDay }: Bench): string {
  const hasSurges = surges.length > 0;
  const notes = [
    ...rig.description,
    `The run took ${figure(process.uptime() / 60)} minutes.`,
    ...(hasSurges ? SURGE_NOTES : []),
    ...rows.flatMap(({ method }) => method ?? []),
  ];
  return [
    scale !== 1 && `**Every size is scaled by ${scale}. The targets are set for a scale of 1.**`,
    table(['', 'Target', 'billhook', 'Comparison', 'Result'], rows.map(cellsOf)),
    [...new Set(notes)].map((line) => `- ${line}`).join('\n'),
    hasSurges && surgeTable('For each renewal', A_RENEWAL, surges, ({ renewals }) => renewals),
    hasSurges && surgeTable('For the whole surge', IN_ALL, surges, () => 1),
    firstDay.length > 0 &&
      table(
        ['The first day, for each 1,000 subscriptions', 'Recurly requests', 'Seconds', 'State transitions'],
        firstDay.map(({ step, subscriptions, requests, seconds, transitions }) => [
          `${step}, measured on ${figure(subscriptions)}`,
          ...[requests, seconds, transitions].map((value) => figure((1000 * value) / subscriptions)),
        ]),
      ),
  ]
    .filter(Boolean)
    .join('\n\n');
}
