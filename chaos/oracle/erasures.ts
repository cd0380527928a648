/** An erasure finishes, tells the receiver, and leaves nothing of the account but its sequence. */
import type { Erasure, Observations, ReceivedEvent, Violation } from '../observations.js';
import { allEvents, forwardedBy, groupBy } from './events.js';
import { lostWithTemporal } from './losses.js';
import { isDuringRecovery, isLostWithItsCode, isNewerThanBackup } from './restore.js';

const EXCERPT_LENGTH = 120;

export function wrongErasures(seen: Observations): Violation[] {
  return seen.erasures.flatMap((erasure) => {
    const { account, confirmedAt } = erasure;
    const faults = confirmedAt
      ? [tracesOf, eventsMissed, fallenSequence].flatMap((check) => check(erasure, seen))
      : ['its erasure never finished'];
    return faults.map((fault): Violation => ({ kind: 'erasure', account, detail: `${account}: ${fault}` }));
  });
}

/** Whether the event is about a record that was erased, and not about a new record under the same code. */
export function isOfErased({ erasures }: Observations, event: ReceivedEvent): boolean {
  const forwarded = forwardedBy(event);
  return erasures.some(({ account, notifications, newSubscription }) => {
    if (forwarded) return notifications.some((id) => forwarded.includes(id));
    return event.data.account === account && !(newSubscription && JSON.stringify(event).includes(newSubscription));
  });
}

/** A new record holds the code again, and keeps the late notifications that name it. Its answer is checked elsewhere. */
function tracesOf({ account, subscription, others, newSubscription }: Erasure, seen: Observations): string[] {
  if (newSubscription) return [];
  const literals = [account, subscription, ...others].map((text) => text.replace(/\W/g, '\\$&'));
  const trace = new RegExp(literals.join('|'), 'i');
  const listed = seen.published.map((event) => ({ where: 'GET /v1/events', text: JSON.stringify(event) }));
  const found = [...seen.stored, ...listed].filter(({ text }) => trace.test(text));
  return [...groupBy(found, ({ where }) => where)].map(([where, [first]]) => {
    const text = first?.text ?? '';
    const { 0: name, index = 0 } = trace.exec(text) ?? {};
    return `${name} stays in ${where}: ${text.slice(Math.max(0, index - EXCERPT_LENGTH), index + EXCERPT_LENGTH)}`;
  });
}

/** A late notification's history is deleted too, so nothing can bring back a delivery that the restore lost. */
function eventsMissed({ account, late }: Erasure, seen: Observations): string[] {
  const lost = lostWithTemporal(seen);
  const forwards = (events: ReceivedEvent[], id: string): boolean =>
    events.some((event) => forwardedBy(event)?.includes(id));
  const missed = late
    .filter(({ id }) => !forwards(seen.accepted, id))
    .filter(({ id }) => !lost.has(id) && !isNewerThanBackup(seen, id) && !forwards(seen.restore?.events ?? [], id))
    .map(({ id, type }) => `the late ${type} ${id}`);
  const wasTold = seen.accepted.some(({ type, data }) => type === 'account.erased' && data.account === account);
  const isExcused = wasTold || isLostWithItsCode(seen, account, 'account.erased');
  return [...(isExcused ? [] : ['account.erased']), ...missed].map((event) => `${event} never reached the receiver`);
}

/** Until the recovery has ended, a restored store answers with the sequences in the backup. */
function fallenSequence({ account, askedAt }: Erasure, seen: Observations): string[] {
  const reads = seen.reads.filter((read) => read.account === account);
  const falls = reads
    .filter(({ from, to }) => to >= askedAt && !isDuringRecovery(seen, from) && !isDuringRecovery(seen, to))
    .flatMap(({ from, answer: { sequence = 0 } }) => {
      const highest = Math.max(0, ...reads.flatMap(({ to, answer }) => (to < from ? (answer.sequence ?? 0) : [])));
      return sequence < highest ? `its sequence fell from ${highest} to ${sequence}` : [];
    });
  const last = seen.answers.get(account)?.sequence ?? 0;
  const ahead = allEvents(seen).find(({ data }) => data.account === account && Number(data.sequence) > last);
  if (ahead) falls.push(`its sequence is ${last}, but ${ahead.type} ${ahead.id} had ${String(ahead.data.sequence)}`);
  return falls.slice(0, 1);
}
