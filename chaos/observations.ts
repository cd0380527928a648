/** What a run saw, as an outsider sees it. The oracle knows nothing else. Times are in epoch milliseconds. */
import type { ReceivedEvent } from '../src/dev/fake-providers/receiver.js';
import type { Truth } from '../src/dev/fake-providers/recurly/truth.js';

export type { ReceivedEvent, Truth };

export type Provider = 'recurly' | 'rebatepay';

/** An account's truth from `at` until its next change. */
export interface TruthSince {
  at: number;
  truth: Truth;
}

export interface Override {
  access: boolean;
  plan: string | null;
  until: string | null;
  /** No two requests give the same. */
  reason: string;
}

/** One account's own value of a feature. */
export interface Deal {
  /** No two requests give the same value or reason. */
  value: number;
  until: string | null;
  reason: string;
}

/** The parts of an access document that can be checked. */
export interface Answer extends Truth {
  override?: Override | null;
  customFeatures?: { name: string; reason: string }[];
  known?: boolean;
  complete?: boolean;
  sequence?: number;
  features?: Record<string, number | true>;
  subscriptions: (Truth['subscriptions'][number] & { checkedAt: string; unpaid?: { payer: string | null } | null })[];
}

/** An answer, and the times between which billhook must have worked it out. */
export interface Told {
  account: string;
  from: number;
  to: number;
  answer: Answer;
}

/** A request to set or clear an override. A request that was never confirmed may have taken effect all the same. */
export interface OverrideRequest<Value = Override> {
  account: string;
  override: Value | null;
  askedAt: number;
  confirmedAt?: number;
}

/** A request to set or unset the deal for the feature `name`. */
export interface DealRequest extends Omit<OverrideRequest, 'override'> {
  name: string;
  deal: Deal | null;
}

/** A notification that was answered 2xx. */
export interface Acknowledged {
  /** The provider's id, which is part of billhook's. */
  id: string;
  /** When the last copy that was answered 2xx was sent. */
  sentAt: number;
}

/** One step in the life of a ReBate Pay customer, and so one notification. */
export interface RebatePayStep {
  id: string;
  type: string;
}

/** Temporal lost its data. */
export interface DataLoss {
  at: number;
  /** The notifications whose workflows were running in the data that was lost. */
  inTemporal: string[];
  /** The notifications that the store had. */
  inStore: string[];
  /** The subscriptions that the store had. */
  subscriptions: string[];
}

/** The store was replaced by a backup. */
export interface Restore {
  /** When the backup had been made. No override or deal was being changed while it was made. */
  backupAt: number;
  /** When the backup had been loaded. billhook's processes were stopped at that time. */
  at: number;
  /** A time by which every account had been announced again. */
  recoveredAt?: number;
  /** The notifications and events that the replaced database had, and the backup did not. */
  notifications: string[];
  events: ReceivedEvent[];
  /** Every account code that the backup holds. */
  accountsInBackup: string[];
}

/** An operator asked for an account to be erased. */
export interface Erasure {
  account: string;
  subscription: string;
  /** What else must not stay: the subscription's short id, or the customer's email. */
  others: string[];
  /** The provider's ids of all the notifications about the erased record. */
  notifications: string[];
  /** The notifications that were sent with the request or after the erasure, and the event type of each. */
  late: { id: string; type: string }[];
  askedAt: number;
  /** When the account was gone from the store for good. Its histories may have been deleted later. */
  confirmedAt?: number;
  /** The subscription that was bought under the same code afterwards. */
  newSubscription?: string;
}

export interface AppliedFeatures {
  plans: Record<string, Record<string, true>>;
  confirmedAt: number;
}

/** A row of a table, or a workflow's history, with its sealed values opened. */
export interface Stored {
  where: string;
  text: string;
}

export interface Termination {
  at: number;
  type: string;
  workflowId: string;
}

/** One run of the workflow that is an endpoint. */
export interface FollowerRun {
  account: string;
  startedBy: string;
  /** What it holds, if it is still running. */
  document: Answer | null;
}

export interface Observations {
  installedAt: number;
  /** For each account, oldest first, from its first purchase. No two providers share an account code. */
  histories: Map<string, TruthSince[]>;
  /** The parent that gets all the invoices of each child account. */
  parents: Map<string, string>;
  /** For each of its accounts, oldest first. */
  rebatePaySteps: Map<string, RebatePayStep[]>;
  overrides: OverrideRequest[];
  deals: DealRequest[];
  acknowledged: Acknowledged[];
  losses: DataLoss[];
  restore: Restore | undefined;
  erasures: Erasure[];
  /** Oldest first. Each file gives all that the one before it gave. */
  features: AppliedFeatures[];
  terminations: Termination[];
  /** The reads during the run that were answered, in the order in which they ended. */
  reads: Told[];
  /** Every delivery that reached the receiver, whatever it answered. */
  offered: ReceivedEvent[];
  /** The events that the receiver answered with 2xx. */
  accepted: ReceivedEvent[];

  /** What the API lists at the end. */
  recorded: { id: string; state: string; failure: string | null }[];
  published: ReceivedEvent[];
  /** What the API says of each account at the end, when every override and deal with an end has lapsed. */
  answers: Map<string, Answer>;
  /** The ids of the subscriptions' workflows that are running at the end. */
  running: string[];
  followers: FollowerRun[];
  /** All that PostgreSQL and billhook's namespace hold at the end. */
  stored: Stored[];
}

export interface Violation {
  kind:
    | 'notification'
    | 'delivery'
    | 'answer'
    | 'receiver'
    | 'two ids'
    | 'reported twice'
    | 'lost access'
    | 'lost feature'
    | 'payer'
    | 'erasure'
    | 'override'
    | 'deal'
    | 'workflow'
    | 'follower'
    | 'crash';
  detail: string;
  account?: string;
}
