/** The things that can change an account. All of these types are stored in workflow histories. */
import type { AccountRef, Provider } from './model.js';

/** A verified webhook. Each provider adds the fields that its look-up needs. */
export interface Notification {
  provider: Provider;
  /** The event's identity: the same for every repeat of it. */
  id: string;
  type: string;
  receivedAt: string;
  /** Set if the ingress can tell the account from the body. */
  account?: AccountRef;
  /** Set if the notification's id or type comes from a header, because headers are not signed. */
  signed?: SignedRequest;
  /** The paid invoice was issued moments ago, so it was not a debt. This only affects the order in a backlog. */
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
