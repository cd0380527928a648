/** Everything that a client needs to find, signal and query billhook's workflows. Published as `billhook/messages`. */
import { defineSearchAttributeKey } from '@temporalio/common';
import { defineQuery, defineSignal } from '@temporalio/workflow';
import type { Cause, SignalInput, SignalName } from '../src/billing/causes.js';
import type { AccountRef, Provider, Status, SubscriptionRef, SubscriptionSummary } from '../src/billing/model.js';
import type { Wake } from '../src/billing/wake.js';

export * from './inputs.js';
export type * from '../src/billing/causes.js';
export type { AccountRef, Provider, Status, SubscriptionRef, SubscriptionSummary, Wake };

export const TASK_QUEUE = 'billhook';
export const RECONCILE_SCHEDULE = 'reconcile';

export const workflowIds = {
  notification: ({ provider, id }: { provider: Provider; id: string }): string => `${provider}:notification:${id}`,
  subscription: ({ provider, id }: SubscriptionRef): string => `${provider}:subscription:${id}`,
  refresh: ({ provider, label }: AccountRef): string => `${provider}:refresh:${label}`,
  override: ({ provider, label }: AccountRef): string => `${provider}:override:${label}`,
  endpoint: (id: string): string => `endpoint:${id}`,
  job: (name: string, subject = ''): string => `job:${name}${subject && `:${subject}`}`,
};

export const searchAttributes = {
  account: defineSearchAttributeKey('BillhookAccount', 'KEYWORD'),
  status: defineSearchAttributeKey('BillhookStatus', 'KEYWORD'),
  plan: defineSearchAttributeKey('BillhookPlan', 'KEYWORD'),
  type: defineSearchAttributeKey('BillhookType', 'KEYWORD'),
};

// subscriptionLifecycle

/** The input of billhook's own signals: a notification's workflow id and title, or a finding of `reconcile`. */
export type InternalSignalInput =
  { notification: string; title: string } | { finding: 'drift' | 'overdue' | 'changed' };

/** Every signal means "this happened, fetch again". No signal changes billing or needs input. A string is the reason. */
export const signals = {
  renew: defineSignal<[input?: SignalInput | string | InternalSignalInput]>('renew'),
  cancel: defineSignal<[input?: SignalInput | string | InternalSignalInput]>('cancel'),
  payment: defineSignal<[input?: SignalInput | string | InternalSignalInput]>('payment'),
  refresh: defineSignal<[input?: SignalInput | string | InternalSignalInput]>('refresh'),
} satisfies Record<SignalName, unknown>;

export interface LifecycleStatus {
  /** `null` until the provider has answered. */
  subscription: SubscriptionSummary | null;
  wake: Wake | null;
  /** Signals received and not yet answered by a commit. */
  pending: number;
}
export const statusQuery = defineQuery<LifecycleStatus>('status');

/** The input that one run passes to the next. A run started without it loses nothing, because the store owns the state. */
export interface Carried {
  version: 1;
  queue: Cause[];
  /** How many signals of each name the earlier runs received. */
  signals?: Partial<Record<SignalName, number>>;
  /** The subscription's summary. The key keeps this name because histories store it. */
  standing: SubscriptionSummary | null;
  wake: Wake | null;
}

// endpointQueue

/** Has the workflow look at its queue now. A delivery is still sent only once it is due. */
export const wakeSignal = defineSignal('wake');

// holdOverride

/** Has the workflow read the account's next end again. Nothing lapses before its time. */
export const recheckSignal = defineSignal('recheck');

// reconcile

export interface ReconcileRequest {
  /** Set if a person asked for the run, and would rather hear of a failure than wait for retries. */
  manual?: boolean;
  /** Compares everything that changed after this time, and ignores the cursor. */
  since?: string;
  /** Compares everything, as the daily run does. */
  full?: boolean;
  dryRun?: boolean;
  /** Sends `access.changed` for every account, for receivers that may be ahead of a restored store. */
  announce?: boolean;
  /** Follows the site that the API key now belongs to. */
  reimport?: boolean;
}

// runJob

export interface JobRequest<Input = unknown> {
  name: string;
  /** The subject of this run, such as an endpoint's id. Empty for a job that has only one instance. */
  subject: string;
  input?: Input;
}

export interface JobProgress {
  text: string;
  /** From 0 to 1, where the job can tell. */
  share?: number;
  /** Figures that the job's route reports. */
  counts?: Record<string, number>;
}

/** Asks a running job to do its work again when it has finished, with this input. */
export const runAgainSignal = defineSignal<[input?: unknown]>('runAgain');
