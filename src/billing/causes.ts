/** What can cause a change to an account. All of it is kept in workflow histories. */
import type { AccountRef, Override, Provider } from './model.js';

/** A verified webhook. Each provider adds the fields that its look-up needs. */
export interface Notification {
  provider: Provider;
  /** The event's identity: the same for every repeat of it. */
  id: string;
  type: string;
  receivedAt: string;
  /** Where the ingress can tell. */
  account?: AccountRef;
  /** Where its id or type rests on a header, which nobody signs. */
  signed?: SignedRequest;
  /** Of an invoice that was issued moments ago, and so is no debt. It only decides the order in a backlog. */
  paidAtOnce?: true;
}

/** All that a signature covers: a time, in milliseconds since 1970, and a body, as a digest. */
export interface SignedRequest {
  at: number;
  body: string;
}

export type SignalName = 'renew' | 'cancel' | 'payment' | 'refresh';

/** Who asks, and why. Both go on the account's timeline as typed. */
export interface SignalInput {
  actor?: string;
  reason?: string;
}

/** Why a subscription is being fetched. Causes with the same `key` are one cause, repeated. */
export type Cause = { key: string } & (
  | { from: 'notification'; signal: SignalName; title: string }
  | ({ from: 'operator'; signal: SignalName } & SignalInput)
  | { from: 'reconcile' | 'timer' | 'refresh' | 'import' }
);

/** A grant that leaves out its quantity or its add-ons gets what the account last had. */
export type OverrideRequest = Omit<Override, 'quantity' | 'addOns'> & Partial<Override>;

/** Sets the override, or clears it. `id` makes a repeated change count once. */
export type OverrideChange = { id: string; bySupport?: true } & (
  | {
      set: OverrideRequest;
      /** Where a grant is in force, this one ends that much after it. */
      extendByMs?: number;
    }
  | { clear: SignalInput }
);
