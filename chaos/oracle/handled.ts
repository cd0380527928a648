/** Nothing that billhook took on is dropped: neither a notification nor an event. */
import type { Observations, Violation } from '../observations.js';
import { isOfErased } from './erasures.js';
import { forwardedBy } from './events.js';
import { lostWithTemporal } from './losses.js';
import { isNewerThanBackup, lostEventIds } from './restore.js';

export function notificationsNotRecordedOnce(seen: Observations): Violation[] {
  const forwarded = seen.published.flatMap((event) => forwardedBy(event) ?? []);
  const lost = lostWithTemporal(seen);
  const erased = new Set(seen.erasures.flatMap(({ notifications }) => notifications));

  function faultOf(id: string): string | undefined {
    const records = seen.recorded.filter((record) => record.id.includes(id));
    const [record] = records;
    // Recurly can be asked again, so only ReBate Pay's notifications are recovered after a restore.
    if (!record && isNewerThanBackup(seen, id, 'recurly')) return undefined;
    if (!record || records.length > 1) return `is recorded ${records.length} times`;
    if (record.state !== 'done') return `is ${record.state}${record.failure ? `: ${record.failure}` : ''}`;
    return forwarded.some((each) => each.includes(id)) ? undefined : 'was never forwarded';
  }

  return seen.acknowledged.flatMap(({ id }) => {
    const fault = !lost.has(id) && !erased.has(id) && faultOf(id);
    return fault ? { kind: 'notification', detail: `${id} was acknowledged, but ${fault}` } : [];
  });
}

export function eventsNotDelivered(seen: Observations): Violation[] {
  const { published, offered, accepted } = seen;
  const lost = lostEventIds(seen);
  const [publishedIds, acceptedIds] = [published, accepted].map((events) => new Set(events.map(({ id }) => id)));
  const undelivered = published.filter(({ id }) => !acceptedIds?.has(id));
  const kept = offered.filter((event) => !lost.has(event.id) && !isOfErased(seen, event));
  const unlisted = new Set(kept.map(({ id }) => id).filter((id) => !publishedIds?.has(id)));
  return [
    ...undelivered.map(({ id, type }) => `${id} (${type}) never reached the receiver`),
    ...[...unlisted].map((id) => `${id} was sent, but billhook does not list it`),
  ].map((detail) => ({ kind: 'delivery', detail }));
}
