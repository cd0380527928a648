/** Everything that a client needs to find, signal and query billhook's workflows. Published as `billhook/messages`. */
import { defineSearchAttributeKey } from '@temporalio/common';
import { defineQuery, defineSignal, defineUpdate } from '@temporalio/workflow';
import type { Override, Provider, Status } from '../src/billing/model.js';
import type { Wake } from '../src/billing/wake.js';

export type { Provider, Status, Wake };

export const TASK_QUEUE = 'billhook';
export const RECONCILE_SCHEDULE = 'reconcile';

export interface SubscriptionRef {
  provider: Provider;
  id: string;
}

/** An account as Temporal sees it. A code that may be personal has a digest for its label, and travels sealed. */
export interface AccountRef {
  provider: Provider;
  label: string;
  sealed?: string;
}

/** An id that is safe to show and to put in a workflow id: no email, no markup, and far from the 255-byte limit. */
export const PLAIN_ID = /^[\w.:-]{1,128}$/;

export const workflowIds = {
  notification: ({ provider, id }: { provider: Provider; id: string }): string => `${provider}:notification:${id}`,
  subscription: ({ provider, id }: SubscriptionRef): string => `${provider}:subscription:${id}`,
  refresh: ({ provider, label }: AccountRef): string => `${provider}:refresh:${label}`,
  override: ({ provider, label }: AccountRef): string => `${provider}:override:${label}`,
  delivery: (id: string): string => `delivery:${id}`,
};

export const searchAttributes = {
  account: defineSearchAttributeKey('BillhookAccount', 'KEYWORD'),
  status: defineSearchAttributeKey('BillhookStatus', 'KEYWORD'),
  plan: defineSearchAttributeKey('BillhookPlan', 'KEYWORD'),
  type: defineSearchAttributeKey('BillhookType', 'KEYWORD'),
};

// subscriptionLifecycle

/** Who asks, and why. Both go on the account's timeline as typed, up to these lengths. */
export interface SignalInput {
  actor?: string;
  reason?: string;
}
export const MAX_ACTOR_LENGTH = 200;
export const MAX_REASON_LENGTH = 1000;

/** What billhook's own signals carry instead: the notification's workflow id and title, or what `reconcile` saw. */
export type InternalSignalInput =
  { notification: string; title: string } | { finding: 'drift' | 'overdue' | 'changed' };

/** Each says "this happened, look again". None needs input, and none changes billing. */
export const signals = {
  renew: defineSignal<[input?: SignalInput | InternalSignalInput]>('renew'),
  cancel: defineSignal<[input?: SignalInput | InternalSignalInput]>('cancel'),
  payment: defineSignal<[input?: SignalInput | InternalSignalInput]>('payment'),
  refresh: defineSignal<[input?: SignalInput | InternalSignalInput]>('refresh'),
};
export type SignalName = keyof typeof signals;
export const signalNames = Object.keys(signals) as SignalName[];

/** Why a subscription is being looked at. Causes with the same `key` are one cause, repeated. */
export type Cause = { key: string } & (
  | { from: 'notification'; signal: SignalName; title: string }
  | { from: 'operator'; signal: SignalName; actor?: string; reason?: string }
  | { from: 'reconcile' | 'timer' | 'refresh' | 'import' }
);

/** What the last commit made of a subscription. */
export interface SubscriptionSummary {
  account: string;
  status: Status;
  access: boolean;
  reason: string;
  plan: string | null;
  checkedAt: string;
}

export interface LifecycleStatus {
  /** `null` until the provider has answered. */
  subscription: SubscriptionSummary | null;
  wake: Wake | null;
  /** Signals received and not yet answered by a commit. */
  pending: number;
}
export const statusQuery = defineQuery<LifecycleStatus>('status');

/** What one run hands to the next. A run started without it loses nothing, for the store owns the state. */
export interface Carried {
  version: 1;
  queue: Cause[];
  standing: SubscriptionSummary | null;
  wake: Wake | null;
}

// routeNotification

/** The object that a Recurly notification is about, by whichever of its ids the body gave. */
export interface RecurlyObject {
  kind: 'subscription' | 'invoice' | 'transaction';
  id?: string;
  uuid?: string;
  /** An invoice's number, only where the body gave its prefix too. */
  number?: string;
}

interface Received {
  /** The event's identity: the same for every repeat of it. */
  id: string;
  type: string;
  receivedAt: string;
}

export interface RecurlyNotification extends Received {
  provider: 'recurly';
  occurredAt?: string;
  /** For the types without an `object`: the id of whatever it is about, for the application to look up. */
  objectId?: string;
  /** Absent for the types that cannot bear on a subscription, which need no look-up. */
  object?: RecurlyObject;
  /** The uuids of the subscriptions that the body names. */
  subscriptions: string[];
  account?: AccountRef;
}

export interface RebatePayNotification extends Received {
  provider: 'rebatepay';
  /** It cannot be fetched again, so the whole body travels. */
  sealedBody: string;
}

export type Notification = RecurlyNotification | RebatePayNotification;

// deliverEvent

/** Cuts the wait before the next attempt short. */
export const retrySignal = defineSignal('retry');

// holdOverride

/** Sets the override, or clears it. `id` makes a repeated change count once. */
export type OverrideChange = { id: string } & ({ set: Override } | { clear: SignalInput });
export const overrideUpdate = defineUpdate<undefined, [OverrideChange]>('override');

// reconcile

export interface ReconcileRequest {
  /** Asked for by a person, who would rather hear of a failure than wait for it to mend. */
  manual?: boolean;
  /** Compares what changed after this time, whatever the cursor says. */
  since?: string;
  /** Compares everything, as the daily run does. */
  full?: boolean;
  dryRun?: boolean;
  /** Sends `access.changed` for every account, for receivers that may be ahead of a restored store. */
  announce?: boolean;
  /** Adopts the site that the API key now belongs to. */
  reimport?: boolean;
}
