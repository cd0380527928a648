/** After a change here, `npm run migration` writes the migration. Released migrations are never edited. */
import { sql } from 'drizzle-orm';
import {
  bigint,
  bigserial,
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  jsonb,
  numeric,
  pgSchema,
  primaryKey,
  text,
  timestamp,
  unique,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Notification } from '../billing/causes.js';
import type { WorkflowTarget } from '../billing/delivery.js';
import { NO_FEATURES, type FeaturesFile } from '../billing/features.js';
import type { Features, Override, Provider, Snapshot, Status, Subscription } from '../billing/model.js';
import type { Attempt } from './shapes.js';

// A schema of its own, so that billhook can share a database with an application that also has "accounts".
export const billhook = pgSchema('billhook');

const TIME = { withTimezone: true, precision: 3 } as const;
const clock = sql`clock_timestamp()`;

/** One row: who this store is, and how far it has followed its Recurly site. */
export const installation = billhook.table('installation', {
  only: boolean('only_row').primaryKey().default(true),
  id: uuid('id').notNull().defaultRandom(),
  fingerprint: text('key_fingerprint').notNull(),
  /** `rekey` seals this again last of all, so that no process starts without a key that is still needed. */
  sealedDigestKey: text('sealed_digest_key'),
  installedAt: timestamp('installed_at', TIME).notNull().default(clock),
  /** The site's id and mode. `otherSite` is set while the API key belongs to a different one. */
  site: text('site'),
  otherSite: text('other_site'),
  /** What the site's notifications carry as `site_id`, once that is known. */
  siteId: text('site_id'),
  keyHealth: text('key_health').$type<'untried' | 'ok' | 'refused' | 'missing'>().notNull().default('untried'),
  importStartedAt: timestamp('import_started_at', TIME),
  /** The import lists the live subscriptions first, and then all. */
  importedLive: boolean('imported_live').notNull().default(false),
  /** The cursors are in Recurly's time. */
  importCursor: timestamp('import_cursor', TIME),
  importedAt: timestamp('imported_at', TIME),
  cursor: timestamp('cursor', TIME),
  comparedAllAt: timestamp('compared_all_at', TIME),
  /**
   * Which accounts the receivers must be told of again. After a restore it is `all`, and then `compared` once every
   * account has been compared with its provider. After a change of site it is the accounts that have `changed`.
   */
  announceDue: text('announce_due').$type<'all' | 'compared' | 'changed'>(),
  /** When a restore was last found. A reconcile that was planned before it must not count as having made it good. */
  restoredAt: timestamp('restored_at', TIME),
  /** When each provider's last `catchUp` that succeeded began. */
  caughtUpAt: jsonb('caught_up_at').$type<Partial<Record<Provider, string>>>().notNull().default({}),
  /** Workers count it up after writes and then copy it to Temporal, so only a restore can put it behind that copy. */
  writeCount: bigint('heartbeat', { mode: 'number' }).notNull().default(0),
  /** When a restore was found. It is set until the folded providers' notifications are recovered. */
  recoveringSince: timestamp('recovering_since', TIME),
  /** A migration sets this on an older release's store, and the job `upgrade` clears it. */
  upgradeDue: boolean('upgrade_due').notNull().default(false),
});

/**
 * The connections that have committed a write since the last write count, as noted by the triggers of `writes.ts`.
 * A connection runs one transaction at a time, so no writer waits for another's row.
 */
export const writes = billhook.table('writes', {
  backend: integer('backend_pid').primaryKey(),
});

/** The workers whose API key Recurly refuses. Each renews its row, so that of one that was killed lapses. */
export const refusedKeys = billhook.table('refused_keys', {
  worker: uuid('worker').primaryKey(),
  renewedAt: timestamp('renewed_at', TIME).notNull().default(clock),
});

/** One row: the token bucket for Recurly's API, with times in milliseconds. */
export const budget = billhook.table('budget', {
  only: boolean('only_row').primaryKey().default(true),
  /** Until Recurly has said, the smallest allowance that it is known to give. */
  limit: integer('site_limit').notNull().default(400),
  remaining: integer('site_remaining'),
  tokens: doublePrecision('tokens').notNull().default(0),
  filledAt: doublePrecision('filled_at').notNull().default(0),
  pausedUntil: doublePrecision('paused_until').notNull().default(0),
  /** Requests that have failed in a row. */
  failures: integer('failures').notNull().default(0),
});

/** One row: the features file. Its version is the time that it was applied, in milliseconds, or 0. */
export const features = billhook.table('features', {
  only: boolean('only_row').primaryKey().default(true),
  file: json('file').$type<FeaturesFile>().notNull().default(NO_FEATURES),
  version: bigint('version', { mode: 'number' }).notNull().default(0),
});

export const HAS_OVERRIDE = sql`override is not null`;
export const HAS_DENIAL_WITHHELD = sql`denial_withheld`;

/** In byte order, so that its index serves a prefix too, whatever the database's collation. */
export const LOWER_CODE = sql`lower(code) collate "C"`;

export const accounts = billhook.table(
  'accounts',
  {
    provider: text('provider').$type<Provider>().notNull(),
    code: text('code').notNull(),
    position: bigserial('position', { mode: 'number' }).unique(),
    override: json('override').$type<Override>(),
    overrideUntil: timestamp('override_until', TIME),
    sequence: bigint('sequence', { mode: 'number' }).notNull().default(0),
    /** What it could use at the last commit, and whether an `access.changed` has ever been sent for it. */
    entitlement: text('entitlement').notNull().default(''),
    announced: boolean('announced').notNull().default(false),
    seats: bigint('seats', { mode: 'number' }).notNull().default(0),
    /** Its features at the last commit, and the version of the file that they came from. */
    features: json('features').$type<Features>().notNull().default({}),
    featuresVersion: bigint('features_version', { mode: 'number' }).notNull().default(0),
    /** An `access.changed` that denies access is waiting for the store to be complete. */
    denialWithheld: boolean('denial_withheld').notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.provider, table.code] }),
    index('accounts_lower_code_index').on(LOWER_CODE),
    index()
      .on(table.overrideUntil)
      .where(sql`override_until is not null`),
    index('accounts_with_override_index').on(table.position).where(HAS_OVERRIDE),
    index().on(table.featuresVersion, table.position),
    index('accounts_with_denial_withheld_index').on(table.provider, table.position).where(HAS_DENIAL_WITHHELD),
  ],
);

export const subscriptions = billhook.table(
  'subscriptions',
  {
    provider: text('provider').$type<Provider>().notNull(),
    id: text('id').notNull(),
    position: bigserial('position', { mode: 'number' }).unique(),
    shortId: text('short_id'),
    account: text('account').notNull(),
    status: text('status').$type<Status>().notNull(),
    plan: text('plan'),
    // json rather than jsonb, which reorders keys: these are compared and served as written.
    snapshot: json('snapshot').$type<Snapshot>().notNull(),
    subscription: json('subscription').$type<Subscription>().notNull(),
    wakeAt: timestamp('wake_at', TIME),
    savedAt: timestamp('saved_at', TIME),
  },
  (table) => [
    primaryKey({ columns: [table.provider, table.id] }),
    index().on(table.account, table.provider, table.status, table.position),
    index().on(table.plan, table.provider, table.status, table.position),
    index().on(table.provider, table.status, table.position),
    index().on(table.shortId),
    index().on(table.wakeAt),
  ],
);

/** The invoices heard of. Only what never changes is kept: their state is always asked for afresh. */
export const invoices = billhook.table(
  'invoices',
  {
    provider: text('provider').$type<Provider>().notNull().default('recurly'),
    id: text('id').notNull(),
    number: text('number').notNull(),
    account: text('account').notNull(),
    subscriptionShortIds: text('subscription_short_ids').array().notNull(),
    createdAt: timestamp('created_at', TIME).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.provider, table.id] }),
    index().on(table.number),
    index().on(table.account),
    index().using('gin', table.subscriptionShortIds),
  ],
);

export type StateSummary = Pick<Subscription, 'status' | 'access' | 'plan' | 'quantity'> | { access: boolean };

export const timeline = billhook.table(
  'timeline',
  {
    position: bigserial('position', { mode: 'number' }).primaryKey(),
    /** Set where the same entry can be offered twice. */
    key: text('key').unique(),
    provider: text('provider').$type<Provider>().notNull(),
    /** `null` where a notification named only the subscription. */
    account: text('account'),
    subscription: text('subscription'),
    at: timestamp('at', TIME).notNull().default(clock),
    type: text('type').notNull(),
    summary: text('summary').notNull(),
    cause: text('cause').notNull(),
    notification: text('notification'),
    actor: text('actor'),
    reason: text('reason'),
    before: json('before').$type<StateSummary>(),
    after: json('after').$type<StateSummary>(),
    invoice: text('invoice'),
    amount: numeric('amount', { mode: 'number' }),
    currency: text('currency'),
  },
  (table) => [
    index().on(table.account, table.at),
    index()
      .on(table.subscription)
      .where(sql`account is null`),
  ],
);

export const notificationStates = ['pending', 'done', 'failed'] as const;

export const IS_DONE_WITHOUT_SUBSCRIPTION = sql`state = 'done' and subscriptions = '{}'`;

export const notifications = billhook.table(
  'notifications',
  {
    /** Its workflow id. */
    id: text('id').primaryKey(),
    position: bigserial('position', { mode: 'number' }).unique(),
    provider: text('provider').$type<Provider>().notNull(),
    type: text('type').notNull(),
    receivedAt: timestamp('received_at', TIME).notNull(),
    /** A time, on the store's clock, by which the latest copy had been received. */
    recordedAt: timestamp('recorded_at', TIME).notNull().default(clock),
    notification: json('notification').$type<Notification>().notNull(),
    state: text('state').$type<(typeof notificationStates)[number]>().notNull().default('pending'),
    failure: text('failure'),
    account: text('account'),
    subscriptions: text('subscriptions').array().notNull().default([]),
    /** Those of them that have yet to commit. `null` until it is routed. */
    awaited: text('awaited').array(),
    forwarded: boolean('forwarded').notNull().default(false),
    /** It is another notification under a new id. It causes a fetch, and nothing else. */
    repeat: boolean('repeat').notNull().default(false),
  },
  (table) => [
    index().on(table.account, table.provider, table.state, table.position),
    index().on(table.provider, table.state, table.position),
    index().on(table.provider, table.state, table.receivedAt),
    index('notifications_without_subscription_index')
      .on(table.provider, table.receivedAt)
      .where(IS_DONE_WITHOUT_SUBSCRIPTION),
    index().using('gin', table.subscriptions),
  ],
);

/** The notification under whose id each signed time and body was first seen. */
export const signedRequests = billhook.table(
  'signed_requests',
  {
    at: bigint('signed_at', { mode: 'number' }).notNull(),
    body: text('body_digest').notNull(),
    notification: text('notification')
      .notNull()
      .references(() => notifications.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.at, table.body] }), index().on(table.notification)],
);

/** The events that a provider gave up on, and has been asked to send again. `lastAt` is in milliseconds, and infinite once it has arrived. */
export const redeliveries = billhook.table(
  'redeliveries',
  {
    provider: text('provider').$type<Provider>().notNull(),
    event: text('event').notNull(),
    attempts: integer('attempts').notNull(),
    lastAt: doublePrecision('last_at').notNull(),
  },
  (table) => [primaryKey({ columns: [table.provider, table.event] })],
);

export const endpoints = billhook.table('endpoints', {
  id: text('id').primaryKey(),
  position: bigserial('position', { mode: 'number' }).unique(),
  /** Sealed too, for a URL often carries a token. */
  sealedUrl: text('sealed_url'),
  sealedSecret: text('sealed_secret'),
  secretPrefix: text('secret_prefix'),
  /** Those that were rotated out. Each goes on signing until its time. */
  oldSecrets: json('old_secrets').$type<{ sealed: string; until: string }[]>().notNull().default([]),
  /** In place of a URL and a secret. */
  workflow: json('workflow').$type<WorkflowTarget>(),
  events: text('events').array().notNull(),
  disabled: boolean('disabled').notNull().default(false),
  /** Its deliveries stay in its queue. */
  paused: boolean('paused').notNull().default(false),
  /** Counts an operator's retries, so that a 410 to a request from before one does not undo it. */
  retries: integer('retries').notNull().default(0),
  createdAt: timestamp('created_at', TIME).notNull().default(clock),
});

export const events = billhook.table(
  'events',
  {
    id: text('id').primaryKey(),
    position: bigserial('position', { mode: 'number' }).unique(),
    type: text('type').notNull(),
    provider: text('provider').$type<Provider>().notNull(),
    account: text('account'),
    /** Set on a forwarded notification. */
    notification: text('notification'),
    sealedBody: text('sealed_body').notNull(),
    /** Its account has been erased, so it names none here, and is kept only until it has been delivered. */
    temporary: boolean('temporary').notNull().default(false),
    createdAt: timestamp('created_at', TIME).notNull().default(clock),
  },
  (table) => [
    index().on(table.account, table.position),
    index().on(table.account, table.type, table.position),
    index().on(table.type, table.position),
    index().on(table.notification),
    index().on(table.createdAt),
    index('events_temporary_index')
      .on(table.position)
      .where(sql`temporary`),
  ],
);

export const deliveryStates = ['pending', 'delivered', 'dead'] as const;

export const IS_QUEUED = sql`state = 'pending' and queued`;
export const IS_STARTED = sql`state = 'pending' and not queued`;

export const deliveries = billhook.table(
  'deliveries',
  {
    id: text('id').primaryKey(),
    position: bigserial('position', { mode: 'number' }).unique(),
    event: text('event')
      .notNull()
      .references(() => events.id, { onDelete: 'cascade' }),
    endpoint: text('endpoint')
      .notNull()
      .references(() => endpoints.id, { onDelete: 'cascade' }),
    state: text('state').$type<(typeof deliveryStates)[number]>().notNull(),
    attempts: json('attempts').$type<Attempt[]>().notNull().default([]),
    /** Failures since it was created or last retried by an operator. */
    failures: integer('failures').notNull().default(0),
    nextAttemptAt: timestamp('next_attempt_at', TIME),
    /** Set before anything is sent, so it also shows an attempt that a crash kept from being recorded. */
    firstAttemptAt: timestamp('first_attempt_at', TIME),
    retryKeys: text('retry_keys').array().notNull().default([]),
    /** While it is pending: whether it waits for room at its endpoint. */
    queued: boolean('queued').notNull().default(false),
    /** It is one of very many, such as those of a new features file, and waits behind all others. */
    background: boolean('background').notNull().default(false),
  },
  (table) => [
    index().on(table.event),
    index().on(table.endpoint, table.state, table.position),
    index().on(table.state, table.position),
    index('deliveries_queued_index').on(table.endpoint, table.background, table.position).where(IS_QUEUED),
    index('deliveries_started_index').on(table.endpoint, table.nextAttemptAt).where(IS_STARTED),
  ],
);

export const erasureStates = ['requested', 'waiting', 'refused', 'clearing', 'done'] as const;

/** One for each account that was ever to be erased. What stays is digests, by which it is kept from coming back. */
export const erasures = billhook.table(
  'erasures',
  {
    id: text('id').primaryKey(),
    position: bigserial('position', { mode: 'number' }).unique(),
    provider: text('provider').$type<Provider>().notNull(),
    digest: text('digest').notNull(),
    /** Of the latest request. `late`: the account was erased before, and a restore has brought it back. */
    cause: text('cause').$type<'operator' | 'provider' | 'late'>().notNull(),
    /** `clearing`: it is gone from the store, and not yet from Temporal. */
    state: text('state').$type<(typeof erasureStates)[number]>().notNull(),
    /** Both only until it is done. */
    sealedCode: text('sealed_code'),
    workflows: text('workflows').array().notNull().default([]),
    /** The digests of the ids of its subscriptions. */
    subscriptions: text('subscriptions').array().notNull().default([]),
    erasedAt: timestamp('erased_at', TIME),
    /** The sequence of the account's last events, which its access document keeps. */
    sequence: bigint('sequence', { mode: 'number' }).notNull().default(0),
  },
  (table) => [
    unique().on(table.provider, table.digest),
    index().on(table.state),
    index().using('gin', table.subscriptions),
  ],
);

export const reconciles = billhook.table(
  'reconciles',
  {
    /** Its workflow id. */
    id: text('id').primaryKey(),
    dryRun: boolean('dry_run').notNull(),
    state: text('state').$type<'running' | 'succeeded' | 'failed'>().notNull().default('running'),
    startedAt: timestamp('started_at', TIME).notNull().default(clock),
    finishedAt: timestamp('finished_at', TIME),
    subscriptions: integer('subscriptions').notNull().default(0),
    invoices: integer('invoices').notNull().default(0),
    failures: text('failures').array().notNull().default([]),
  },
  (table) => [index().on(table.state, table.finishedAt), index().on(table.startedAt)],
);

/** Where a reconcile found the store and Recurly apart. */
export const drift = billhook.table(
  'drift',
  {
    run: text('run')
      .notNull()
      .references(() => reconciles.id, { onDelete: 'cascade' }),
    subscription: text('subscription').notNull(),
    account: text('account').notNull(),
    stored: text('stored').notNull(),
    found: text('found').notNull(),
  },
  (table) => [primaryKey({ columns: [table.run, table.subscription] }), index().on(table.run, table.account)],
);
