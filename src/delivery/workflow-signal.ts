/** Fits an event and its account's document into one signal, which stays in the user's history. */
import type { WorkflowSignal } from '../billing/events.js';
import type { AccessDocument } from '../billing/model.js';
import { byUrgency } from '../billing/urgency.js';

const MOST_BYTES = 95_000;
const MOST_BYTES_OF_DATA = 16_000;
const MOST_SUBSCRIPTIONS = 100;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

export function toSignal(event: WorkflowSignal['event'], document: AccessDocument, starts: boolean): WorkflowSignal {
  const signal: WorkflowSignal = {
    event: { ...event, data: shortData(event) },
    access: { ...document, subscriptions: [], omittedSubscriptions: 0 },
    starts,
  };
  let room = MOST_BYTES - bytesOf(signal);
  const kept = new Set(
    byUrgency(document.subscriptions)
      .slice(0, MOST_SUBSCRIPTIONS)
      .filter((subscription, index) => (room -= bytesOf(subscription) + 1) >= 0 || index === 0),
  );
  signal.access.subscriptions = document.subscriptions.filter((subscription) => kept.has(subscription));
  signal.access.omittedSubscriptions = document.subscriptions.length - kept.size;
  return signal;
}

function shortData({ type, data }: WorkflowSignal['event']): unknown {
  if (type !== 'access.changed') return bytesOf(data) <= MOST_BYTES_OF_DATA ? data : null;
  const { provider, account, sequence } = data as AccessDocument;
  return { provider, account, sequence };
}
