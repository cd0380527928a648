import { count } from '../../../runtime/words.js';
import { fields, indent, table, type Columns } from '../format.js';
import { effects, type Advice, type Effect } from './advice.js';
import type { Difference } from './differences.js';

export const MOST_EXAMPLES = 5;
const WIDTH = 100;

export interface Group extends Advice {
  total: number;
  /** All of the group's differences, or only its examples. */
  differences: Iterable<Difference>;
}

export type Row = Pick<Advice, 'effect' | 'cause'> & Difference;

export const CSV_COLUMNS: Columns<Row> = {
  ...fields('effect', 'cause', 'account', 'line', 'access', 'plan', 'seats'),
  billhook_account: ({ billhookAccount }) => billhookAccount,
  billhook_access: ({ billhookAccess }) => billhookAccess,
  billhook_plans: ({ billhookPlans }) => billhookPlans?.join(' '),
  billhook_seats: ({ billhookSeats }) => billhookSeats,
};

export function* rowsOf(groups: Group[]): Generator<Row> {
  for (const { effect, cause, differences } of groups)
    for (const difference of differences) yield { effect, cause, ...difference };
}

const EXAMPLE_COLUMNS: Columns<Difference> = {
  ...fields('account', 'line'),
  'code in billhook': ({ account, billhookAccount }) => (billhookAccount === account ? null : billhookAccount),
  'your table': ({ access, plan, seats }) => (access === null ? null : describeTerms(access, plan, seats)),
  billhook: (each) => describeTerms(each.billhookAccess, each.billhookPlans?.join(' + '), each.billhookSeats),
};

function describeTerms(access: boolean, plan: string | null | undefined, seats: number | null): string {
  if (!access) return 'no access';
  return [plan, seats !== null && count(seats, 'seat')].filter(Boolean).join(', ') || 'access';
}

export function describeGroups(groups: Group[]): string[] {
  return groups.flatMap(({ effect, title, action, total, differences }, index) => [
    ...(groups[index - 1]?.effect === effect ? [] : [effects[effect].toUpperCase(), '']),
    `${count(total, 'account')}: ${title}`,
    ...indent(wrap(action)),
    ...indent(indent(table([...differences], EXAMPLE_COLUMNS))),
    ...(total > MOST_EXAMPLES
      ? [`    and ${(total - MOST_EXAMPLES).toLocaleString('en')} more, which --csv lists`]
      : []),
    '',
  ]);
}

/** Breaks lines between words, and keeps a command in backticks on one line. */
function wrap(text: string): string[] {
  const lines: string[] = [];
  for (const word of text.match(/(`[^`]*`|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last && last.length + word.length < WIDTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

export function describeTotals(groups: Group[], compared: number, columns: string[]): string {
  const totalOf = (effect: Effect): string =>
    groups.reduce((sum, group) => sum + (group.effect === effect ? group.total : 0), 0).toLocaleString('en');
  const what = `Compared ${new Intl.ListFormat('en-GB').format(columns)} for ${count(compared, 'account')}`;
  if (groups.length === 0) return `${what}, and found no difference.`;
  const changes = columns.length > 1 ? `, ${totalOf('changes_plan')} would change plan or seats,` : '';
  return `${what}: ${totalOf('loses_access')} would lose access${changes} and ${totalOf('gains_access')} would gain access.`;
}
