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
  | { type: `${Provider}.${string}`; data: unknown }
);
