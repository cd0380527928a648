import type { Command } from 'commander';
import type { AccessDocument } from '../../billing/model.js';
import type { ApiClient, Reply } from '../../server/api/client.js';
import { command } from './arguments.js';
import { describeAccount, timelineColumns, type Entry } from './describe.js';
import { REFRESH_ADVICE, paramsOf, search, describeUnknown, withAccount, type Lookup, type Match } from './find.js';
import { align, indent, table } from './format.js';
import type { Terminal } from './terminal.js';

type Links = Reply<'GET', '/accounts/{provider}/{code}/links'>;
type Details = AccessDocument & { matched: Match['matched']; timeline: Entry[]; earlierEntries: number; links: Links };

const RECENT_ENTRIES = 10;
/** Earlier entries are counted only this far, so that a long timeline is not read to its start. */
const MOST_COUNTED = 500;

export function showCommand(terminal: Terminal): Command {
  const help = {
    summary: "show an account's access and why, and its recent timeline",
    details: 'Every account that matches is shown. The exit code is 1 if there is none.',
    examples: ['billhook show acme', 'billhook show 63ab531e1d5b1d47eaf1ef44eeb853c3', 'billhook show 1031 --json'],
  };
  return withAccount(command('show', help)).action(async (reference: string, options: Lookup) => {
    const matches = await search(terminal.api, reference, options);
    const accounts = await Promise.all(matches.map((match) => readDetails(terminal.api, match)));
    if (accounts.length > 1) terminal.note(`${reference} matches ${accounts.length} accounts.`);
    terminal.answer(accounts, accounts.flatMap((details) => ['', ...describe(details)]).slice(1));
    if (accounts.length === 0) throw new Error(`${describeUnknown(reference)} ${REFRESH_ADVICE}`);
  });
}

async function readDetails(api: ApiClient, match: Match): Promise<Details> {
  const params = paramsOf(match);
  // Read access first: during the import, that read can fetch the account and add to its timeline and links.
  const document = await api.call('GET', '/accounts/{provider}/{code}/access', { params });
  const query = { order: 'desc', limit: RECENT_ENTRIES + MOST_COUNTED } as const;
  const [{ data: entries }, links] = await Promise.all([
    api.call('GET', '/accounts/{provider}/{code}/timeline', { params, query }),
    api.call('GET', '/accounts/{provider}/{code}/links', { params }),
  ]);
  const timeline = entries.slice(0, RECENT_ENTRIES).reverse();
  return { ...document, matched: match.matched, timeline, earlierEntries: entries.length - timeline.length, links };
}

function describe(details: Details): string[] {
  const { timeline, earlierEntries, links } = details;
  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ['', title, ...indent(lines)] : []);
  const howMany = `${earlierEntries}${earlierEntries === MOST_COUNTED ? ' or more' : ''}`;
  const earlier = earlierEntries > 0 ? ` (\`billhook timeline\` has ${howMany} earlier)` : '';
  const places = links.account ? [['every workflow', links.account], ...Object.entries(links.subscriptions)] : [];
  return [
    ...describeAccount(details),
    ...section(`Timeline${earlier}`, table(timeline, timelineColumns)),
    ...section('Web UI', align(places)),
    ...(links.label === details.account ? [] : ['', `Temporal and the logs call this account ${links.label}.`]),
  ];
}
