/** Fits an event and its account's document into one signal or one run's argument, which stays in the user's history. */
import type { WorkflowInput, WorkflowSignal } from '../billing/events.js';
import type { AccessDocument } from '../billing/model.js';
import { byUrgency } from '../billing/urgency.js';

const MOST_BYTES = 95_000;
const MOST_BYTES_OF_DATA = 16_000;
/** A run has only one argument, so that has room for any body that the ingress takes. Temporal refuses 2 MB. */
const MOST_BYTES_OF_INPUT_DATA = 1_500_000;
const MOST_SUBSCRIPTIONS = 100;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

export function toSignal(event: WorkflowSignal['event'], document: AccessDocument, starts: boolean): WorkflowSignal {
  const { override } = document;
  const signal: WorkflowSignal = {
    event: shortened(event, MOST_BYTES_OF_DATA),
    access: {
      ...document,
      override: override && { ...override, subscriptions: override.subscriptions.slice(0, MOST_SUBSCRIPTIONS) },
      customFeatures: [],
      subscriptions: [],
      omittedSubscriptions: 0,
    },
    starts,
  };
  let room = MOST_BYTES - bytesOf(signal);
  const takeRoom = (item: unknown): boolean => (room -= bytesOf(item) + 1) >= 0;
  const mostUrgent = byUrgency(document.subscriptions).slice(0, MOST_SUBSCRIPTIONS);
  const kept = new Set(mostUrgent.filter((subscription, index) => takeRoom(subscription) || index === 0));
  signal.access.subscriptions = document.subscriptions.filter((subscription) => kept.has(subscription));
  signal.access.omittedSubscriptions = document.subscriptions.length - kept.size;
  // Their values are in `features` even if there is no room to list them.
  signal.access.customFeatures = document.customFeatures.filter(takeRoom);
  return signal;
}

export function toInput(event: WorkflowInput['event'], document: AccessDocument | null): WorkflowInput {
  const access = document && toSignal(event, document, true).access;
  return { event: shortened(event, MOST_BYTES_OF_INPUT_DATA), access };
}

function shortened(event: WorkflowSignal['event'], mostBytes: number): WorkflowSignal['event'] {
  if (event.type !== 'access.changed') return bytesOf(event.data) <= mostBytes ? event : { ...event, data: null };
  const { provider, account, sequence } = event.data as AccessDocument;
  return { ...event, data: { provider, account, sequence } };
}
