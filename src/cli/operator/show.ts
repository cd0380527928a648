import type { Command } from 'commander';
import type { z } from 'zod';
import type { AccessDocument } from '../../billing/model.js';
import type { Match } from '../../store/search.js';
import type { Entry } from '../../store/timeline.js';
import type { ApiClient } from '../../api/client.js';
import type * as replies from '../../api/replies.js';
import { command, type Output } from './arguments.js';
import { connect, readList } from './connect.js';
import { describeAccount, describeTimeline } from './describe.js';
import { ASK_RECURLY, routeOf, search, unknown, withAccount, type Finding } from './find.js';
import { align, indent } from './format.js';
import type { Terminal } from './terminal.js';

type Links = z.infer<typeof replies.links>;
type Dossier = AccessDocument & { matched: Match['matched']; timeline: Entry[]; earlierEntries: number; links: Links };

const RECENT_ENTRIES = 10;

export function showCommand(terminal: Terminal): Command {
  const help = {
    summary: "show an account's access and why, and its recent timeline",
    details: 'Every account that matches is shown. The exit code is 1 if there is none.',
    examples: ['billhook show acme', 'billhook show 63ab531e1d5b1d47eaf1ef44eeb853c3', 'billhook show 1031 --json'],
  };
  return withAccount(command('show', help)).action(async (reference: string, options: Finding & Output) => {
    const api = connect(terminal);
    const matches = await search(api, reference, options);
    const dossiers = await Promise.all(matches.map((match) => gather(api, match)));
    if (dossiers.length > 1) terminal.note(`${reference} matches ${dossiers.length} accounts.`);
    terminal.answer(options.json, dossiers, () => dossiers.flatMap((dossier) => ['', ...describe(dossier)]).slice(1));
    if (dossiers.length === 0) throw new Error(`${unknown(reference)} ${ASK_RECURLY}`);
  });
}

async function gather(api: ApiClient, match: Match): Promise<Dossier> {
  // First, because during the import it may add to the rest.
  const document = await api.call<AccessDocument>('GET', routeOf(match, 'access'));
  const [entries, links] = await Promise.all([
    readList<Entry>(api, routeOf(match, 'timeline')),
    api.call<Links>('GET', routeOf(match, 'links')),
  ]);
  const timeline = entries.slice(-RECENT_ENTRIES);
  return { ...document, matched: match.matched, timeline, earlierEntries: entries.length - timeline.length, links };
}

function describe(dossier: Dossier): string[] {
  const { timeline, earlierEntries, links } = dossier;
  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ['', title, ...indent(lines)] : []);
  const earlier = earlierEntries > 0 ? ` (\`billhook timeline\` has ${earlierEntries} earlier)` : '';
  const places = links.account ? [['every workflow', links.account], ...Object.entries(links.subscriptions)] : [];
  return [
    ...describeAccount(dossier),
    ...section(`Timeline${earlier}`, describeTimeline(timeline)),
    ...section('Web UI', align(places)),
    ...(links.label === dossier.account ? [] : ['', `Temporal and the logs call this account ${links.label}.`]),
  ];
}
