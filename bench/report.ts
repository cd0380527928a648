import { parts, SENDERS, type Surge } from './surge.js';

export interface Row {
  measure: string;
  target: string;
  billhook: string;
  comparison: string;
  met: boolean;
}

/** Three significant digits, and every whole one. */
export function figure(value: number): string {
  const digits = value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString('en-US', digits);
}

export function each(surge: Surge, cost: 'requests' | 'transitions'): number {
  return surge[cost] / surge.notifications;
}

export function rateOf({ notifications, seconds }: Surge): number {
  return notifications / seconds;
}

type Line = [name: string, valueOf: (surge: Surge) => number];

const IN_ALL: Line[] = [
  ['Renewals', ({ uuids }) => uuids.length],
  ['Seconds, first POST to last commit', ({ seconds }) => seconds],
  ['Notifications a second', rateOf],
  ['Posts sent again after a 503', ({ resent }) => resent],
  ['Recurly requests answered 429', ({ refusedRequests }) => refusedRequests],
  ['Local activities', ({ localActivities }) => localActivities],
  ['Regular activities (in billhook, each a local one that fell back)', ({ regularActivities }) => regularActivities],
  ['Retries of regular activities', ({ activityRetries }) => activityRetries],
  ['Workflow tasks done again', ({ repeatedTasks }) => repeatedTasks],
  ['Sticky queue time-outs', ({ stickyTimeouts }) => stickyTimeouts],
  ["Worker's peak resident MB", ({ workerPeakMb }) => workerPeakMb],
];

const A_RENEWAL: Line[] = [
  ['Recurly requests', ({ requests }) => requests],
  ['State transitions', ({ transitions }) => transitions],
  ['Temporal Cloud actions', ({ actions }) => actions],
  ['History bytes', ({ bytes }) => bytes],
  ...parts.map((part): Line => [`CPU seconds: ${part}`, ({ cpuSeconds }) => cpuSeconds[part]]),
];

const SURGE_NOTES = [
  `A renewal is four notifications, posted in order by ${SENDERS} senders to processes that have just started.`,
  "Recurly's API rate limit is 5,000 in 5 minutes unless another is named. The baseline's is never reached.",
  'The reconcile Schedule is paused, and its own workflow is not counted. Actions are estimated from the histories.',
];

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function surgeTable(title: string, lines: Line[], surges: Surge[], divisorOf: (surge: Surge) => number): string {
  return table(
    [title, ...surges.map((surge) => surge.title)],
    lines.map(([name, valueOf]) => [name, ...surges.map((surge) => figure(valueOf(surge) / divisorOf(surge)))]),
  );
}

export function formatReport(rows: Row[], surges: Surge[], description: string[], scale: number): string {
  const hasSurges = surges.length > 0;
  return [
    scale !== 1 && `**Every size is scaled by ${scale}. The targets are set for a scale of 1.**`,
    table(
      ['', 'Target', 'billhook', 'Comparison', 'Result'],
      rows.map(({ measure, target, billhook, comparison, met }) => [
        measure,
        target,
        billhook,
        comparison,
        met ? 'met' : '**MISSED**',
      ]),
    ),
    hasSurges && surgeTable('For each renewal', A_RENEWAL, surges, ({ uuids }) => uuids.length),
    hasSurges && surgeTable('For the whole surge', IN_ALL, surges, () => 1),
    [...description, ...(hasSurges ? SURGE_NOTES : [])].map((line) => `- ${line}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
