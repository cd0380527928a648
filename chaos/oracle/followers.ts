/** The endpoint that is a workflow follows each debt, once, and ends on the right document. */
import type { Answer, Observations, Violation } from '../observations.js';
import { groupBy, inSequence } from './events.js';

export function wrongFollowers(seen: Observations): Violation[] {
  const startedTwice = [...groupBy(seen.followers, ({ startedBy }) => startedBy)]
    .filter(([, runs]) => runs.length > 1)
    .map(([event, runs]) => ({ account: runs[0]?.account, detail: `${event} started ${runs.length} runs` }));
  const behind = seen.followers
    .filter(({ account, document }) => document && !agrees(document, seen.answers.get(account)))
    .map(({ account }) => ({ account, detail: `The workflow of ${account} holds an old document` }));
  const missing = debtors(seen)
    .filter((account) => !seen.followers.some((run) => run.account === account && run.document))
    .map((account) => ({ account, detail: `${account} is past due, and no workflow follows it` }));
  return [...startedTwice, ...behind, ...missing].map((each) => ({ kind: 'follower', ...each }));
}

/** The import adds subscriptions with no event, so the answer may have more. */
function agrees(held: Answer, answer: Answer | undefined): boolean {
  const brief = ({ id, status, unpaid }: Answer['subscriptions'][number]): string =>
    `${id} ${status} ${Boolean(unpaid)}`;
  const now = answer?.subscriptions.map(brief) ?? [];
  return held.access === answer?.access && held.subscriptions.every((each) => now.includes(brief(each)));
}

/** Whose last event says that they are past due. A run from before Temporal lost its data went with it. */
function debtors({ published, losses }: Observations): string[] {
  const changes = inSequence(published.filter(({ type }) => type.startsWith('subscription.')));
  return [...groupBy(changes, ({ data }) => String(data.account))].flatMap(([account, events]) => {
    const last = events.filter(({ data }) => data.sequence === events.at(-1)?.data.sequence);
    const fell = last.find(({ type }) => type === 'subscription.past_due');
    return fell && Date.parse(fell.timestamp) > (losses.at(-1)?.at ?? 0) ? account : [];
  });
}
