/** What a provider's folder must supply. docs/architecture.md has the steps for adding one. */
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

/** Every process loads this, so what only a worker needs is imported by `connect`. */
export type ProviderDefinition<Settings> = FetchedProvider<Settings> | FoldedProvider<Settings>;

interface Common<Settings> {
  /** Whether any notification could get in. */
  hasCredentials: (settings: Settings) => boolean;
  scheme: (settings: Settings) => Scheme;
  gate: (settings: Settings, sealer: Sealer) => Gate;
  /** For `billhook send`: a plausible body, and the headers that the provider would send with any body. */
  sampleBody: (settings: Settings, sample: Sample) => object;
  sampleHeaders: (settings: Settings, body: Buffer, eventId: string) => Record<string, string>;
  /** A subscription's id as billhook stores it, if what was typed can be one. */
  subscriptionId: (typed: string) => string | undefined;
  /** Whether the store has all of the provider's subscriptions. Until it has, only a block denies access. */
  isComplete: (installation: Installation) => boolean;
}

/** It can be asked about a subscription, so a notification is only a reason to ask. */
export interface FetchedProvider<Settings> extends Common<Settings> {
  state: 'fetched';
  /** Why its accounts must be answered with 503, if they must. */
  syncProblem: (installation: Installation) => Failure | undefined;
  connect: (settings: Settings, deps: Deps) => Promise<FetchingConnection>;
}

/** It cannot be asked, so its state is folded from its notifications. They are kept, and recovered after a restore. */
export interface FoldedProvider<Settings> extends Common<Settings> {
  state: 'folded';
  connect: (settings: Settings, deps: Deps) => Promise<Connection>;
}

/** A worker's side of a provider. Each call runs in an activity, and must be safe to repeat. */
export interface Connection {
  /** Finds what a notification from the provider's own gate is about. */
  lookUp(notification: Notification): Promise<Resolution>;
  /** The subscription, then any of its account's that must be committed with it. Empty while too early to tell. */
  snapshots: (id: string, causes: Cause[]) => Promise<AccountSnapshot[]>;
  /**
   * Runs in every reconcile, to find what the webhooks missed since the last call that succeeded. A fetched provider's
   * first call is the import, and after a restore it compares everything. Says so if it went through every subscription.
   */
  catchUp: (
    run: string,
    request: ReconcileRequest,
    since: string | null,
  ) => Promise<'import' | 'everything' | undefined>;
  /** Runs every few seconds, outside any activity. A permanent `Failure` stops the worker. */
  check?: () => Promise<void>;
  close?: () => Promise<void>;
}

export interface FetchingConnection extends Connection {
  /** All of an account's subscriptions, for `refresh`. */
  snapshotsOfAccount: (code: string) => Promise<AccountSnapshot[]>;
}

/** The ids that are not given derive from the event's, so that a repeat is the same. */
export interface Sample {
  type: string;
  eventId: string;
  /** Whether it may be sent again under this event id. */
  repeatable: boolean;
  subscription?: string;
  id?: string;
  account?: string;
}
