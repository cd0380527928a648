/** The part of the oracle that checks that each change is one event, under one id. */
import type { TruthSince, Observations, ReceivedEvent, Violation } from './observations.js';

/** Each event once, in the order in which a receiver applies them. */
export function inSequence(events: ReceivedEvent[]): ReceivedEvent[] {
  const distinct = new Map(events.map((event) => [event.id, event]));
  return [...distinct.values()].sort((a, b) => sequenceOf(a) - sequenceOf(b));
}

export function eventsUnderTwoIds({ offered }: Observations): Violation[] {
  const identity = (event: ReceivedEvent): string =>
    isForwarded(event)
      ? String(event.data.notification)
      : `${event.type} of ${subjectOf(event)} at sequence ${sequenceOf(event)}`;
  const differing = (groups: Map<string, ReceivedEvent[]>, by: typeof identity): [string, string[]][] =>
    [...groups]
      .map(([key, events]): [string, string[]] => [key, [...new Set(events.map(by))]])
      .filter(([, values]) => values.length > 1);
  const idOf = ({ id }: ReceivedEvent): string => id;

  return [
    ...differing(groupBy(offered, identity), idOf).map(([event, ids]) => `${event} came as ${ids.join(' and ')}`),
    ...differing(groupBy(offered, idOf), (event) => JSON.stringify(event)).map(
      ([id, bodies]) => `${id} came with ${bodies.length} different bodies`,
    ),
  ].map((detail) => ({ kind: 'two ids', detail }));
}

/** A change that is committed twice gets two sequences, so only what the events say can reveal it. */
export function changesReportedTwice({ offered, histories }: Observations): Violation[] {
  const own = inSequence(offered.filter((event) => !isForwarded(event)));
  return [...groupBy(own, subjectOf)].flatMap(([subject, events]) => {
    const history = histories.get(String(events[0]?.data.account)) ?? [];
    const repeats = saidAgain(events);
    return (repeats.length > 0 ? repeats : moreOftenThanItHappened(events, history)).map((fault): Violation => ({
      kind: 'reported twice',
      detail: `${subject}: ${fault}`,
    }));
  });
}

/** Events that say just what the commit before them said. */
function saidAgain(events: ReceivedEvent[]): string[] {
  const contentOf = ({ type, data }: ReceivedEvent): string =>
    JSON.stringify([type, data], (key, value: unknown) =>
      ['sequence', 'checkedAt', 'before'].includes(key) ? undefined : value,
    );
  const commits = [...groupBy(events, (event) => String(sequenceOf(event))).values()];
  return commits.flatMap((commit, index) =>
    commit.flatMap((event) => {
      const first = commits[index - 1]?.find((earlier) => contentOf(earlier) === contentOf(event));
      return first ? `${event.id} repeats the ${event.type} of ${first.id}` : [];
    }),
  );
}

/** An old answer that replaces a newer one makes a change come round again, with other events between. */
function moreOftenThanItHappened(events: ReceivedEvent[], history: TruthSince[]): string[] {
  const id = events.map(subscriptionOf)[0];
  const statuses = history.map(({ truth }) => truth.subscriptions.find((each) => each.id === id)?.status);
  const timesItBecame = (status: string): number =>
    statuses.filter((each, index) => each === status && statuses[index - 1] !== status).length;
  const most = {
    started: 1,
    canceled: timesItBecame('canceled'),
    paused: timesItBecame('paused'),
    expired: timesItBecame('expired'),
  };
  return Object.entries(most).flatMap(([change, happened]) => {
    const reports = events.filter(({ type }) => type === `subscription.${change}`);
    const reported = new Set(reports.map(sequenceOf)).size;
    return reported > happened ? `subscription.${change} came ${reported} times, and happened ${happened}` : [];
  });
}

function isForwarded({ type }: ReceivedEvent): boolean {
  return type.startsWith('recurly.');
}

function sequenceOf({ data }: ReceivedEvent): number {
  return Number(data.sequence);
}

function subscriptionOf({ data }: ReceivedEvent): string | undefined {
  return (data.subscription as { id: string } | undefined)?.id;
}

/** The account, and the subscription where the event is about one. */
function subjectOf(event: ReceivedEvent): string {
  return [event.data.account, subscriptionOf(event)].filter(Boolean).join(', ');
}

function groupBy(events: ReceivedEvent[], keyOf: (event: ReceivedEvent) => string): Map<string, ReceivedEvent[]> {
  const groups = new Map<string, ReceivedEvent[]>();
  for (const event of events) groups.set(keyOf(event), [...(groups.get(keyOf(event)) ?? []), event]);
  return groups;
}
