/** Checks a run once billhook is idle. It is pure, and shares no code with the rules that it checks. */
import { isDeepStrictEqual } from 'node:util';
import type { Answer, TruthSince, Observations, ReceivedEvent, Truth, Violation } from './observations.js';
import { eventsUnderTwoIds, changesReportedTwice, inSequence } from './repeats.js';

const NOTHING: Truth = { access: false, plans: [], subscriptions: [] };

export function findViolations(seen: Observations): Violation[] {
  return [
    ...notificationsNotRecordedOnce(seen),
    ...wrongAnswers(seen),
    ...wrongAtTheReceiver(seen),
    ...eventsUnderTwoIds(seen),
    ...changesReportedTwice(seen),
    ...falseLockouts(seen),
  ];
}

function notificationsNotRecordedOnce({ acknowledged, recorded, accepted }: Observations): Violation[] {
  const forwarded = new Set(accepted.map(({ data }) => data.notification));

  function faultOf(id: string): string | undefined {
    const records = recorded.filter((record) => record.id.includes(id));
    const [record] = records;
    if (!record || records.length > 1) return `is recorded ${records.length} times`;
    if (record.state !== 'done') return `is ${record.state}${record.failure ? `: ${record.failure}` : ''}`;
    return forwarded.has(record.id) ? undefined : 'never reached the receiver';
  }

  return [...new Set(acknowledged)].flatMap((id) => {
    const fault = faultOf(id);
    return fault ? { kind: 'notification', detail: `${id} was acknowledged, but ${fault}` } : [];
  });
}

function wrongAnswers({ histories, answers }: Observations): Violation[] {
  const inFull = ({ access, plans, subscriptions }: Truth): object => ({
    access,
    plans,
    subscriptions: subscriptions
      .map(({ id, status, access, plan, quantity }) => [id, status, access, quantity, plan].join(' '))
      .sort(),
  });
  return [...histories].flatMap(([account, history]) =>
    compare('answer', account, inFull(answers.get(account) ?? NOTHING), inFull(truthAt(history, Infinity))),
  );
}

/** The receiver hears only of what an account may use, and is taken to know what was so before the installation. */
function wrongAtTheReceiver({ histories, accepted, installedAt }: Observations): Violation[] {
  const usable = ({ access, plans, subscriptions }: Truth): object => ({
    access,
    plans,
    seats: subscriptions.flatMap(({ access, plan, quantity }) => (access ? `${quantity} ${plan}` : [])).sort(),
  });
  return [...histories].flatMap(([account, history]) => {
    const held = accessEventsOf(account, accepted).at(-1)?.answer ?? truthAt(history, installedAt);
    return compare('receiver', account, usable(held), usable(truthAt(history, Infinity)));
  });
}

/**
 * billhook may lag, but may never invent a loss. So each "no access" must match a moment without access that lies
 * between the state last told and the event itself.
 */
function falseLockouts({ histories, offered, installedAt }: Observations): Violation[] {
  return [...histories].flatMap(([account, history]) => {
    const violations: Violation[] = [];
    let since = installedAt;
    for (const { event, answer } of accessEventsOf(account, offered)) {
      const moment = between(history, since, Date.parse(event.timestamp)).find(
        ({ truth }) => truth.access === answer.access,
      );
      if (!moment && !answer.access) {
        const period = `from ${new Date(since).toISOString()} to ${event.timestamp}`;
        const detail = `${account} was told "no access" by ${event.id}, but Recurly gave access ${period}`;
        violations.push({ kind: 'lost access', detail });
      }
      // A gap from before a "yes" was read at Recurly excuses no later "no".
      const readAt = answer.subscriptions.filter(({ access }) => access).map(({ checkedAt }) => Date.parse(checkedAt));
      since = Math.max(since, moment?.at ?? since, ...readAt);
    }
    return violations;
  });
}

function accessEventsOf(account: string, events: ReceivedEvent[]): { event: ReceivedEvent; answer: Answer }[] {
  return inSequence(events.filter(({ type, data }) => type === 'access.changed' && data.account === account)).map(
    (event) => ({ event, answer: event.data as unknown as Answer }),
  );
}

function truthAt(history: TruthSince[], time: number): Truth {
  return history.findLast(({ at }) => at <= time)?.truth ?? NOTHING;
}

/** The moments that were the truth at some time from `start` to `end`. */
function between(history: TruthSince[], start: number, end: number): TruthSince[] {
  return history.filter(({ at }, index) => at <= end && (history[index + 1]?.at ?? Infinity) > start);
}

function compare(kind: Violation['kind'], account: string, found: object, truth: object): Violation[] {
  if (isDeepStrictEqual(found, truth)) return [];
  return [{ kind, detail: `${account} has ${JSON.stringify(found)}, but Recurly says ${JSON.stringify(truth)}` }];
}
