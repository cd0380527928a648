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

/** The parts of an access document that can be checked. */
export interface Answer extends Truth {
  override?: Override | null;
  subscriptions: (Truth['subscriptions'][number] & { checkedAt: string; unpaid?: object | null })[];
}

/** An answer, and the times between which billhook must have worked it out. */
export interface Told {
  account: string;
  from: number;
  to: number;
  answer: Answer;
}

/** One request to set or clear an override. One that was never confirmed may have taken effect all the same. */
export interface OverrideRequest {
  account: string;
  override: Override | null;
  askedAt: number;
  confirmedAt?: number;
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
  /** For each of its accounts, oldest first. */
  rebatePaySteps: Map<string, RebatePayStep[]>;
  overrides: OverrideRequest[];
  acknowledged: Acknowledged[];
  losses: DataLoss[];
  terminations: Termination[];
  /** The reads during the run that were answered, in the order in which they ended. */
  reads: Told[];
  /** The event types that the receiver asked for. */
  subscribed: string[];
  /** Every delivery that reached the receiver, whatever it answered. */
  offered: ReceivedEvent[];
  /** Those that it answered 2xx. */
  accepted: ReceivedEvent[];

  /** What the API lists at the end. */
  recorded: { id: string; state: string; failure: string | null }[];
  published: ReceivedEvent[];
  /** What the API says of each account at the end, when every override with an end has lapsed. */
  answers: Map<string, Answer>;
  /** The ids of the subscriptions' workflows that are running at the end. */
  running: string[];
  followers: FollowerRun[];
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
    | 'override'
    | 'workflow'
    | 'follower'
    | 'crash';
  detail: string;
  account?: string;
}
