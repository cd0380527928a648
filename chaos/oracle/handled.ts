/** Nothing that billhook took on is dropped: neither a notification nor an event. */
import type { Observations, Violation } from '../observations.js';
import { forwardedBy } from './events.js';
import { lostWithTemporal } from './losses.js';

export function notificationsNotRecordedOnce(seen: Observations): Violation[] {
  const forwarded = seen.published.flatMap((event) => forwardedBy(event) ?? []);
  const lost = lostWithTemporal(seen);

  function faultOf(id: string): string | undefined {
    const records = seen.recorded.filter((record) => record.id.includes(id));
    const [record] = records;
    if (!record || records.length > 1) return `is recorded ${records.length} times`;
    if (record.state !== 'done') return `is ${record.state}${record.failure ? `: ${record.failure}` : ''}`;
    return forwarded.some((each) => each.includes(id)) ? undefined : 'was never forwarded';
  }

  return seen.acknowledged.flatMap(({ id }) => {
    const fault = !lost.has(id) && faultOf(id);
    return fault ? { kind: 'notification', detail: `${id} was acknowledged, but ${fault}` } : [];
  });
}

export function eventsNotDelivered({ published, subscribed, offered, accepted }: Observations): Violation[] {
  const [publishedIds, acceptedIds] = [published, accepted].map((events) => new Set(events.map(({ id }) => id)));
  const undelivered = published.filter(({ id, type }) => subscribed.includes(type) && !acceptedIds?.has(id));
  const unlisted = new Set(offered.map(({ id }) => id).filter((id) => !publishedIds?.has(id)));
  return [
    ...undelivered.map(({ id, type }) => `${id} (${type}) never reached the receiver`),
    ...[...unlisted].map((id) => `${id} was sent, but billhook does not list it`),
  ].map((detail) => ({ kind: 'delivery', detail }));
}
