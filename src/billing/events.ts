/** The events that an endpoint receives. */
import type { Change } from './changes.js';
import type { AccessDocument, Provider, Subscription } from './model.js';

export interface SubscriptionChange {
  provider: Provider;
  account: string;
  subscription: Subscription;
  /** `null` for one that billhook had not heard of. */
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

/** What a workflow that is an endpoint receives, as the signal `billhook`. */
export interface WorkflowSignal {
  /** The `data` of `access.changed` is only `provider`, `account` and `sequence`. One that is too large is null. */
  event: { id: string; type: BillingEvent['type']; timestamp: string; data: unknown };
  /** As it was when the signal was sent. */
  access: AccessDocument & { omittedSubscriptions: number };
  /** Whether the event is one of those that start the workflow. */
  starts: boolean;
}
