/** Ways of reading events, which the checks share. */
import type { Answer, Observations, ReceivedEvent, Told } from '../observations.js';

/** As billhook lists them, as a restore lost them and as they were sent, so most are here more than once. */
export function allEvents({ published, restore, offered }: Observations): ReceivedEvent[] {
  return [...published, ...(restore?.events ?? []), ...offered];
}

/** Each event once, in the order in which a receiver applies them. */
export function inSequence(events: ReceivedEvent[]): ReceivedEvent[] {
  const distinct = new Map(events.map((event) => [event.id, event]));
  return [...distinct.values()].sort((a, b) => sequenceOf(a) - sequenceOf(b));
}

export function sequenceOf({ data }: ReceivedEvent): number {
  return Number(data.sequence);
}

/** The id of the notification that an event forwards. ReBate Pay's body is forwarded as it came. */
export function forwardedBy({ type, data }: ReceivedEvent): string | undefined {
  if (type.startsWith('recurly.')) return String(data.notification);
  return type.startsWith('rebatepay.') ? String(data.id) : undefined;
}

export function toldByEvents(events: ReceivedEvent[]): Told[] {
  return inSequence(events.filter(({ type }) => type === 'access.changed')).map(({ timestamp, data }) => ({
    account: String(data.account),
    from: Date.parse(timestamp),
    to: Date.parse(timestamp),
    answer: data as unknown as Answer,
  }));
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
