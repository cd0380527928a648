/** The interface that each provider's folder implements. docs/internals/development.md says how to add one. */
import type { ReconcileRequest } from '../../workflows/messages.js';
import type { Cause, Notification } from '../billing/causes.js';
import type { AccountSnapshot } from '../billing/model.js';
import type { Failure } from '../runtime/failure.js';
import type { Sealer } from '../runtime/seal.js';
import type { Installation } from '../store/installation.js';
import type { Resolution } from '../store/routing.js';
import type { Deps } from '../delivery/deps.js';
import type { Gate } from './verify/gate.js';
import type { Scheme } from './verify/signature.js';

/** Every process loads the definitions, so code that only a worker needs is imported lazily by `connect`. */
export type ProviderDefinition<Settings> = FetchedProvider<Settings> | FoldedProvider<Settings>;

interface Common<Settings> {
  /** Whether any notification could get in. */
  hasCredentials: (settings: Settings) => boolean;
  scheme: (settings: Settings) => Scheme;
  gate: (settings: Settings, sealer: Sealer) => Gate;
  /** For `billhook send`: a plausible body, and the headers that the provider would send with any body. */
  sampleBody: (settings: Settings, sample: Sample) => object;
  sampleHeaders: (settings: Settings, body: Buffer, eventId: string) => Record<string, string>;
  /** Converts typed text to a subscription id as billhook stores it. `undefined` if the text cannot be an id. */
  subscriptionId: (typed: string) => string | undefined;
  /** Whether the store has all of the provider's subscriptions. Until it has, only a block denies access. */
  isComplete: (installation: Installation) => boolean;
}

/** A provider whose API can be asked about a subscription. A notification is then only a reason to ask. */
export interface FetchedProvider<Settings> extends Common<Settings> {
  state: 'fetched';
  /** The reason to answer reads of this provider's accounts with 503, if there is one. */
  syncProblem: (installation: Installation) => Failure | undefined;
  connect: (settings: Settings, deps: Deps) => Promise<FetchingConnection>;
}

/**
 * A provider that cannot be asked about a subscription. The state is folded from its notifications, which are therefore
 * kept, and recovered after a restore.
 */
export interface FoldedProvider<Settings> extends Common<Settings> {
  state: 'folded';
  connect: (settings: Settings, deps: Deps) => Promise<Connection>;
}

/** Set if a catch-up went through every subscription. */
export type Covered = 'import' | 'everything' | undefined;

/** A worker's side of a provider. Each call runs in an activity, and must be safe to repeat. */
export interface Connection {
  /** Finds the account and the subscriptions behind a notification that came through this provider's gate. */
  lookUp(notification: Notification): Promise<Resolution>;
  /**
   * The subscription's snapshot, then any others of its account that must be committed with it. Empty if it is too
   * early to tell whether the subscription exists.
   */
  snapshots: (id: string, causes: Cause[]) => Promise<AccountSnapshot[]>;
  /**
   * Runs in every reconcile, to find the changes that webhooks missed since the last successful call. A fetched
   * provider's first call is the import, and its first call after a restore compares everything.
   */
  catchUp: (run: string, request: ReconcileRequest, since: string | null) => Promise<Covered>;
  /** Runs every few seconds, outside any activity. A permanent `Failure` stops the worker. */
  check?: () => Promise<void>;
  close?: () => Promise<void>;
}

export interface FetchingConnection extends Connection {
  /** All of an account's subscriptions, for `refresh`. */
  snapshotsOfAccount: (code: string) => Promise<AccountSnapshot[]>;
}

/** A request for a sample body. Ids that are left out are derived from `eventId`, so that a repeat has the same ids. */
export interface Sample {
  type: string;
  eventId: string;
  /** Whether the sample may be sent again under this event id. */
  repeatable: boolean;
  subscription?: string;
  id?: string;
  account?: string;
}
