/** The events that an endpoint receives. */
import type { Change } from './changes.js';
import type { AccessDocument, Provider, Subscription } from './model.js';

export interface SubscriptionChange {
  provider: Provider;
  account: string;
  subscription: Subscription;
  /** `null` for a subscription that billhook had not heard of. */
  before: Subscription | null;
  sequence: number;
}

export type BillingEvent = { id: string; timestamp: string } & (
  | { type: 'access.changed'; data: AccessDocument }
  | { type: `subscription.${Change}`; data: SubscriptionChange }
  | { type: 'account.erased'; data: Pick<AccessDocument, 'provider' | 'account' | 'sequence'> }
  | { type: 'endpoint.test'; data: { endpoint: string } }
  | { type: `${Provider}.${string}`; data: unknown }
);

/** The argument of the signal `billhook`, which a workflow endpoint receives. */
export interface WorkflowSignal {
  /** For `access.changed`, `data` has only `provider`, `account` and `sequence`. `data` is null if it is over 16 kB. */
  event: { id: string; type: BillingEvent['type']; timestamp: string; data: unknown };
  /** The account's access document at the time that the signal was sent. */
  access: AccessDocument & { omittedSubscriptions: number };
  /** Whether the endpoint asks for this type of event, so that the event can start the workflow. */
  starts: boolean;
  /** Only in a simulation: the billing time, in milliseconds since 1970. */
  simulatedTime?: number;
}

/** The argument of a workflow that has one run for each event. */
export interface WorkflowInput {
  /** For `access.changed`, `data` has only `provider`, `account` and `sequence`. `data` is null if it is over 1.5 MB. */
  event: { id: string; type: BillingEvent['type']; timestamp: string; data: unknown };
  /** The account's access document when the run was started. Null if the event has no account, or it was erased. */
  access: WorkflowSignal['access'] | null;
}
