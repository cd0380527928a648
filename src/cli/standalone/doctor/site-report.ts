/** The site check's report, for people. */
import type { SiteReport } from '../../../providers/recurly/site-check/report.js';
import { count } from '../../../runtime/words.js';

type Row = SiteReport['checks'][number];

const HEADINGS: Record<Row['group'], string> = {
  answers: "billhook's answers",
  web: 'Assumptions about Recurly',
  app_stores: 'Assumptions about app stores',
};
const OUTCOMES: Record<Row['outcome'], string> = {
  broken: 'BROKEN',
  confirmed: 'confirmed',
  not_seen: 'not seen',
  cannot_be_checked: 'cannot be checked',
};
const LABEL_WIDTH = 21;
const WORDS_OF_A_LINE = /\S.{0,96}(?=\s|$)|\S+/g;

/** Wraps the paragraphs in a column to the right of the label. */
function entry(label: string, ...paragraphs: string[]): string[] {
  const lines = paragraphs.flatMap((text) => text.match(WORDS_OF_A_LINE) ?? []);
  return lines.map((line, index) => (index === 0 ? `  ${label}` : '').padEnd(LABEL_WIDTH) + line);
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines] : [];
}

function describeCheck({ outcome, claim, right, wrong, undecided, detail, ids = [] }: Row): string[] {
  const counts = [
    wrong > 0 ? `Wrong in ${wrong.toLocaleString('en')} of ${count(right + wrong, 'case')}.` : '',
    wrong === 0 && right > 0 ? `Right in ${count(right, 'case')}.` : '',
    undecided > 0 ? `${count(undecided, 'case')} could not be decided.` : '',
  ];
  const finding = [...counts, detail].filter(Boolean).join(' ');
  return entry(OUTCOMES[outcome], `${claim}.`, `→ ${finding}`, ...ids);
}

export function describeSite({ sample, requests, notes, checks, unknownValues, guesses }: SiteReport): string[] {
  const read = [
    count(sample.subscriptions, 'subscription'),
    count(sample.appStoreSubscriptions, 'app-store subscription'),
    count(sample.invoices, 'invoice'),
    count(sample.accounts, 'account'),
  ];
  const withOutcome = (rows: Row[], outcome: string): Row[] => rows.filter((row) => row.outcome === outcome);
  const groups = (prefix: string, outcomes: Row['outcome'][]): string[] =>
    Object.entries(HEADINGS).flatMap(([group, heading]) => {
      const rows = outcomes.flatMap((outcome) => withOutcome(checks, outcome)).filter((row) => row.group === group);
      return section(prefix + heading, rows.flatMap(describeCheck));
    });
  const listed = (findings: SiteReport['guesses'], noun: string): string[] =>
    findings.flatMap(({ what, count: howMany, ids = [] }) => entry(count(howMany, noun), what, ...ids));
  const totals = Object.entries(OUTCOMES).map(
    ([outcome, word]) => `${withOutcome(checks, outcome).length} ${word.toLowerCase()}`,
  );
  const hidesIds = [...withOutcome(checks, 'broken'), ...unknownValues].some(({ ids }) => !ids);

  return [
    `Read ${read.join(', ')} and ${count(sample.notifications, 'stored notification')}.`,
    `That took ${count(requests, 'request')} to Recurly, and changed nothing.`,
    ...notes,
    ...groups('', ['confirmed', 'not_seen', 'cannot_be_checked']),
    ...section('Values that billhook does not know', listed(unknownValues, 'time')),
    ...section('Invoices whose purpose or cause of failure billhook had to guess', listed(guesses, 'invoice')),
    // The report is longer than a screen, so its most important part comes last.
    ...groups('Broken: ', ['broken']),
    '',
    `${totals.join(', ')}.${hidesIds ? ' Add --details to see the ids.' : ''}`,
  ];
}
