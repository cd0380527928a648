/** The part of the oracle that checks that each change is one event, under one id. */
import type { Observations, RebatePayStep, ReceivedEvent, TruthSince, Violation } from '../observations.js';
import { isOfErased } from './erasures.js';
import { allEvents, forwardedBy, groupBy, inSequence, sequenceOf } from './events.js';
import { isAfterRestore, isDuringRecovery, isErasedAgain, isLostWithItsErasure, lostEventIds } from './restore.js';

export function eventsUnderTwoIds(seen: Observations): Violation[] {
  const events = allEvents(seen);
  const identity = (event: ReceivedEvent): string =>
    forwardedBy(event) ?? `${event.type} of ${subjectOf(event)} at sequence ${sequenceOf(event)}`;
  const differing = (groups: Map<string, ReceivedEvent[]>, by: typeof identity): [string, string[]][] =>
    [...groups]
      .map(([key, group]): [string, string[]] => [key, [...new Set(group.map(by))]])
      .filter(([, values]) => values.length > 1);
  const idOf = ({ id }: ReceivedEvent): string => id;
  // An event that a restore lost is written again, at a later time. Both copies must be about the same thing.
  const writingOf = (event: ReceivedEvent): string => `${event.id}${isAfterRestore(seen, event) ? ' (restored)' : ''}`;
  const writings = [...new Map(events.map((event) => [writingOf(event), event])).values()];
  // An erased notification has no row to stop a repeat of it, which is forwarded again under its id at a later time.
  const bodyOf = (event: ReceivedEvent): string =>
    JSON.stringify(forwardedBy(event) && isOfErased(seen, event) ? [event.type, event.data] : event);
  const withOtherBodies = [
    ...differing(groupBy(events, writingOf), bodyOf),
    ...differing(groupBy(writings, idOf), (event) => `${event.type} ${identity(event)}`),
  ];

  return [
    ...differing(groupBy(events, identity), idOf).map(([event, ids]) => `${event} came as ${ids.join(' and ')}`),
    ...withOtherBodies.map(([id, bodies]) => `${id} came with ${bodies.length} different bodies`),
  ].map((detail) => ({ kind: 'two ids', detail }));
}

/** A change that is committed twice gets two sequences, so only what the events say can reveal it. */
export function changesReportedTwice(seen: Observations): Violation[] {
  const own = allEvents(seen).filter((event) => !forwardedBy(event));
  // A change whose event a restore lost may be reported again, so each of the two databases is checked by itself.
  const lost = lostEventIds(seen);
  const inReplaced = own.filter((event) => !isAfterRestore(seen, event));
  // The replaced database no longer had the events of an account that was erased in it.
  const isLost = ({ id, timestamp, data }: ReceivedEvent): boolean =>
    lost.has(id) ||
    [isErasedAgain, isLostWithItsErasure].some((check) => check(seen, String(data.account), Date.parse(timestamp)));
  const inRestored = own.filter((event) => isAfterRestore(seen, event) || !isLost(event));
  const violations = [inReplaced, inRestored].flatMap((events) => repeatsAmong(inSequence(events), seen));
  return [...new Map(violations.map((violation) => [violation.detail, violation])).values()];
}

function repeatsAmong(own: ReceivedEvent[], seen: Observations): Violation[] {
  return [...groupBy(own, subjectOf)].flatMap(([subject, events]) => {
    const account = String(events[0]?.data.account);
    const steps = seen.rebatePaySteps.get(account);
    // ReBate Pay's periods have no dates, so its renewals all read alike, and are counted instead.
    // The recovery from a restore announces every account again. An erasure's last event keeps the erasure's time.
    const isAnnounced = (time: number): boolean => isDuringRecovery(seen, time) || isErasedAgain(seen, account, time);
    const mayRepeat = ({ type, timestamp }: ReceivedEvent): boolean =>
      (type === 'subscription.renewed' && steps !== undefined) ||
      (type === 'access.changed' && isAnnounced(Date.parse(timestamp)));
    const repeats = saidAgain(events, mayRepeat);
    const faults =
      repeats.length > 0 ? repeats : moreOftenThanItHappened(events, seen.histories.get(account) ?? [], steps);
    return faults.map((fault): Violation => ({ kind: 'reported twice', account, detail: `${subject}: ${fault}` }));
  });
}

/** Events that say just what the commit before them said. */
function saidAgain(events: ReceivedEvent[], mayRepeat: (event: ReceivedEvent) => boolean): string[] {
  const contentOf = ({ type, data }: ReceivedEvent): string =>
    JSON.stringify([type, data], (key, value: unknown) =>
      ['sequence', 'checkedAt', 'before'].includes(key) ? undefined : value,
    );
  const commits = [...groupBy(events, (event) => String(sequenceOf(event))).values()];
  return commits.flatMap((commit, index) =>
    commit.flatMap((event) => {
      const first = commits[index - 1]?.find((earlier) => contentOf(earlier) === contentOf(event));
      return first && !mayRepeat(event) ? `${event.id} repeats the ${event.type} of ${first.id}` : [];
    }),
  );
}

/** An old answer that replaces a newer one makes a change come round again, with other events between. */
function moreOftenThanItHappened(events: ReceivedEvent[], history: TruthSince[], steps?: RebatePayStep[]): string[] {
  const id = events.map(subscriptionOf)[0];
  const statuses = history.map(({ truth }) => truth.subscriptions.find((each) => each.id === id)?.status);
  const timesItBecame = (status: string): number =>
    statuses.filter((each, index) => each === status && statuses[index - 1] !== status).length;
  const most = {
    started: 1,
    canceled: timesItBecame('canceled'),
    paused: timesItBecame('paused'),
    expired: timesItBecame('expired'),
    ...(steps && { renewed: steps.filter(({ type }) => type === 'billing_record.paid').slice(1).length }),
  };
  return Object.entries(most).flatMap(([change, happened]) => {
    const reports = events.filter(({ type }) => type === `subscription.${change}`);
    const reported = new Set(reports.map(sequenceOf)).size;
    return reported > happened ? `subscription.${change} came ${reported} times, and happened ${happened}` : [];
  });
}

function subscriptionOf({ data }: ReceivedEvent): string | undefined {
  return (data.subscription as { id: string } | undefined)?.id;
}

/** The account, and the subscription where the event is about one. */
function subjectOf(event: ReceivedEvent): string {
  return [event.data.account, subscriptionOf(event)].filter(Boolean).join(', ');
}
