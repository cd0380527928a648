/**
 * billhook may lag, but may never invent a loss. So each "no access", in an event or in a read, must match a moment
 * without access that lies between the state last told and the answer itself.
 */
import type { Observations, Told, TruthSince, Violation } from '../observations.js';
import { allEvents, groupBy, toldByEvents } from './events.js';

export function falseLockouts(seen: Observations): Violation[] {
  const channels = { 'an event': toldByEvents(allEvents(seen)), 'a read': seen.reads };
  return Object.entries(channels).flatMap(([channel, told]) =>
    [...groupBy(told, ({ account }) => account)].flatMap(([account, answers]) =>
      unfounded(answers, seen.histories.get(account) ?? [], seen.installedAt).map((period): Violation => {
        const detail = `${account} was told "no access" by ${channel}, but its provider gave access ${period}`;
        return { kind: 'lost access', account, detail };
      }),
    ),
  );
}

function unfounded(answers: Told[], history: TruthSince[], installedAt: number): string[] {
  const periods: string[] = [];
  const known: { by: number; since: number }[] = [];
  for (const { from, to, answer } of answers) {
    // Of two reads that overlap, either may have come first.
    const since = Math.max(installedAt, ...known.flatMap((each) => (each.by <= from ? each.since : [])));
    const paidFor = answer.subscriptions.filter(({ access }) => access);
    const notHeardOfYet = answer.subscriptions.length === 0 && since < (history[0]?.at ?? Infinity);
    // An override is checked by itself.
    const isProviders = !answer.override && !notHeardOfYet;
    const moment = between(history, since, to).find(({ truth }) => isProviders && truth.access === answer.access);
    if (isProviders && !answer.access && !moment)
      periods.push(`from ${new Date(since).toISOString()} to ${new Date(to).toISOString()}`);

    // A gap from before a "yes" was read at the provider excuses no later "no".
    const readAt = paidFor.map(({ checkedAt }) => Date.parse(checkedAt));
    // `checkedAt` is rounded down, so it can seem to precede the purchase.
    const boughtAt = paidFor.flatMap(({ id }) => firstMomentOf(id, history)?.at ?? []);
    known.push({ by: to, since: Math.max(moment?.at ?? since, ...readAt, ...boughtAt) });
  }
  return periods;
}

function firstMomentOf(subscription: string, history: TruthSince[]): TruthSince | undefined {
  return history.find(({ truth }) => truth.subscriptions.some(({ id }) => id === subscription));
}

/** The moments that were the truth at some time from `start` to `end`. */
function between(history: TruthSince[], start: number, end: number): TruthSince[] {
  return history.filter(({ at }, index) => at <= end && (history[index + 1]?.at ?? Infinity) > start);
}
