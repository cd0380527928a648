/** After a change here, `npm run migration` writes the migration. Released migrations are never edited. */
import { sql } from 'drizzle-orm';
import {
  bigint,
  bigserial,
  boolean,
  customType,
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
import { NO_FEATURES, type FeaturesFile } from '../billing/features.js';
import type {
  CustomFeature,
  Features,
  Provider,
  Snapshot,
  Status,
  StoredOverride,
  Subscription,
} from '../billing/model.js';
import type { Attempt, WorkflowTarget } from './shapes.js';

// A schema of its own, so that billhook can share a database with an application that also has "accounts".
export const billhook = pgSchema('billhook');

const TIME = { withTimezone: true, precision: 3 } as const;
const clock = sql`clock_timestamp()`;

/** One row: the store's identity, and how far the store has followed its Recurly site. */
export const installation = billhook.table('installation', {
  only: boolean('only_row').primaryKey().default(true),
  id: uuid('id').notNull().defaultRandom(),
  fingerprint: text('key_fingerprint').notNull(),
  /** `rekey` seals this value last, so that no process can start without an old key that is still needed. */
  sealedDigestKey: text('sealed_digest_key'),
  installedAt: timestamp('installed_at', TIME).notNull().default(clock),
  /** The site's id and mode. `otherSite` is set while the API key belongs to a different one. */
  site: text('site'),
  otherSite: text('other_site'),
  /** The `site_id` in the site's notifications, once it is known. */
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
   * Which accounts must be announced to the endpoints again. A restore sets `all`, which becomes `compared` once every
   * account has been compared with its provider. A change of site sets `changed`, for only the accounts that changed.
   */
  announceDue: text('announce_due').$type<'all' | 'compared' | 'changed'>(),
  /** When a restore was last detected. A reconcile that was planned before then does not count as repairing it. */
  restoredAt: timestamp('restored_at', TIME),
  /** The start time of each provider's last successful `catchUp`. */
  caughtUpAt: jsonb('caught_up_at').$type<Partial<Record<Provider, string>>>().notNull().default({}),
  /** Workers raise this count after writes and then copy it to Temporal. Only a restore puts it behind that copy. */
  writeCount: bigint('heartbeat', { mode: 'number' }).notNull().default(0),
  /** When a restore was detected. Cleared once the folded providers' notifications have been recovered. */
  recoveringSince: timestamp('recovering_since', TIME),
  /** A migration sets this on an older release's store, and the job `upgrade` clears it. */
  upgradeDue: boolean('upgrade_due').notNull().default(false),
  /** The site has an app-store product or purchase. Other sites are spared most requests about app stores. */
  sellsInApps: boolean('sells_in_apps').notNull().default(false),
  /** When the store was upgraded from a release that did not follow app stores, and whether they have yet to be read. */
  appStoresSince: timestamp('app_stores_since', TIME),
  appStoresDue: boolean('app_stores_due').notNull().default(false),
});

/**
 * The connections that have committed a write since the write count was last raised. The triggers of `writes.ts` add
 * the rows. A connection runs one transaction at a time, so no writer waits for another writer's row.
 */
export const writes = billhook.table('writes', {
  backend: integer('backend_pid').primaryKey(),
});

/** The workers whose API key Recurly refuses. Each worker renews its row, so a killed worker's row lapses. */
export const refusedKeys = billhook.table('refused_keys', {
  worker: uuid('worker').primaryKey(),
  renewedAt: timestamp('renewed_at', TIME).notNull().default(clock),
});

/** Who is signed in to the console. Neither a cookie nor a token can be worked out from a row. */
export const consoleSessions = billhook.table('console_sessions', {
  cookieDigest: text('cookie_digest').primaryKey(),
  /** A digest of the secret that gave the session its role, so that replacing that secret ends the session. */
  credentialDigest: text('credential_digest').notNull(),
  name: text('name').notNull(),
  signedInAt: timestamp('signed_in_at', TIME).notNull().default(clock),
});

/** One row: the token bucket for Recurly's API, with times in milliseconds. */
export const budget = billhook.table('budget', {
  only: boolean('only_row').primaryKey().default(true),
  /** Until Recurly reports the site's allowance, this is the smallest that Recurly is known to give. */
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
export const HAS_CUSTOM_FEATURES = sql`json_array_length(custom_features) > 0`;
export const HAS_DENIAL_WITHHELD = sql`denial_withheld`;

/** The lower-case code in byte order, so that its index serves prefix searches whatever the database's collation. */
export const LOWER_CODE = sql`lower(code) collate "C"`;

/** The account's sequence after an operator's change, and who made the change. */
interface LastChange {
  sequence: number;
  actor?: string;
}

export const accounts = billhook.table(
  'accounts',
  {
    provider: text('provider').$type<Provider>().notNull(),
    code: text('code').notNull(),
    position: bigserial('position', { mode: 'number' }).unique(),
    override: json('override').$type<StoredOverride>(),
    /** The next end of the override or of a custom feature. 0.2.0's API knows the column by this name. */
    nextEndAt: timestamp('override_until', TIME),
    sequence: bigint('sequence', { mode: 'number' }).notNull().default(0),
    /** The account's entitlement at its last commit, and whether an `access.changed` has ever been sent for it. */
    entitlement: text('entitlement').notNull().default(''),
    announced: boolean('announced').notNull().default(false),
    seats: bigint('seats', { mode: 'number' }).notNull().default(0),
    /** The account's features at its last commit, and the version of the file that they came from. */
    features: json('features').$type<Features>().notNull().default({}),
    featuresVersion: bigint('features_version', { mode: 'number' }).notNull().default(0),
    /** An `access.changed` that denies access is waiting for the store to be complete. */
    denialWithheld: boolean('denial_withheld').notNull().default(false),
    customFeatures: json('custom_features').$type<CustomFeature[]>().notNull().default([]),
    /** The last change of the override, and of each custom feature. It tells whether a request is out of date. */
    lastChanges: json('last_changes').$type<Partial<Record<string, LastChange>>>().notNull().default({}),
  },
  (table) => [
    primaryKey({ columns: [table.provider, table.code] }),
    index('accounts_lower_code_index').on(LOWER_CODE),
    index()
      .on(table.nextEndAt)
      .where(sql`override_until is not null`),
    index('accounts_with_override_index').on(table.position).where(HAS_OVERRIDE),
    index().on(table.featuresVersion, table.position),
    index('accounts_with_denial_withheld_index').on(table.provider, table.position).where(HAS_DENIAL_WITHHELD),
  ],
);

/**
 * A digest of each request that changed, or might have changed, an override or a custom feature under an idempotency key.
 * A digest names no account, and is kept for good, so that not even a repeat after an erasure counts twice.
 */
export const idempotencyKeys = billhook.table('idempotency_keys', {
  key: text('key').primaryKey(),
});

/** Rows that 0.2.0 wrote lack `appStore`. A migration that rewrote them all would keep the API waiting for its locks. */
const subscriptionJson = customType<{ data: Subscription; driverData: unknown }>({
  dataType: () => 'json',
  toDriver: (subscription) => JSON.stringify(subscription),
  fromDriver(stored) {
    const subscription = stored as Omit<Subscription, 'appStore'> & Partial<Subscription>;
    return { ...subscription, appStore: subscription.appStore ?? null };
  },
});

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
    // json rather than jsonb, because jsonb reorders keys and these values are compared and served as written.
    snapshot: json('snapshot').$type<Snapshot>().notNull(),
    subscription: subscriptionJson('subscription').notNull(),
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

/** The invoices that billhook has seen. Only fields that never change are kept, and the state is always fetched. */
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
    /** Prevents a duplicate, for an entry that may be written twice. */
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
    index().on(table.account, table.subscription, table.at),
    index()
      .on(table.subscription)
      .where(sql`account is null`),
  ],
);

export const notificationStates = ['pending', 'done', 'failed'] as const;

export const IS_DONE_WITHOUT_SUBSCRIPTION = sql`state = 'done' and subscriptions = '{}'`;

/** The notifications with no account whose own text may be all that ties them to one. Routing leaves few of these. */
export const IS_UNATTRIBUTED = sql`account is null and (state <> 'done' or failure is not null or repeat)`;

export const notifications = billhook.table(
  'notifications',
  {
    /** The notification's workflow id. */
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
    /** The subscriptions that have yet to commit. `null` until the notification is routed. */
    awaited: text('awaited').array(),
    forwarded: boolean('forwarded').notNull().default(false),
    /** Whether this is an earlier notification sent again under a new id. A repeat causes a fetch, and nothing else. */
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
    index('notifications_unattributed_index').on(table.provider).where(IS_UNATTRIBUTED),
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

/**
 * The events that a provider gave up on, and has been asked to send again. `lastAt` is in milliseconds, and is infinite
 * once the event has arrived.
 */
export const redeliveries = billhook.table(
  'redeliveries',
  {
    provider: text('provider').$type<Provider>().notNull(),
    event: text('event').notNull(),
    attempts: integer('attempts').notNull(),
    lastAt: doublePrecision('last_at').notNull(),
    /** When the provider last listed the event as a dead letter, to within a day. */
    listedAt: timestamp('listed_at', TIME).notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.provider, table.event] })],
);

export const endpoints = billhook.table('endpoints', {
  id: text('id').primaryKey(),
  position: bigserial('position', { mode: 'number' }).unique(),
  /** The URL is sealed like the secret, because a URL often carries a token. */
  sealedUrl: text('sealed_url'),
  sealedSecret: text('sealed_secret'),
  secretPrefix: text('secret_prefix'),
  /** The secrets that were rotated out. Each goes on signing until its `until`. */
  oldSecrets: json('old_secrets').$type<{ sealed: string; until: string }[]>().notNull().default([]),
  /** Set for an endpoint that is a workflow, which has no URL and no secret. */
  workflow: json('workflow').$type<WorkflowTarget>(),
  events: text('events').array().notNull(),
  disabled: boolean('disabled').notNull().default(false),
  /** A paused endpoint's deliveries stay in its queue. */
  paused: boolean('paused').notNull().default(false),
  /** Counts operators' retries, so that a 410 for a request sent before a retry does not disable the endpoint again. */
  retries: integer('retries').notNull().default(0),
  /** The last lease on the endpoint's queue. While the lease lasts, an activity is reading the queue and needs no waking. */
  lease: text('lease'),
  leasedUntil: timestamp('leased_until', TIME),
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
    /** The event's account has been erased, so `account` is null, and the event is kept only until it is delivered. */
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

export const IS_PENDING = sql`state = 'pending'`;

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
    /** Failures since the delivery was created, or last retried by an operator. */
    failures: integer('failures').notNull().default(0),
    nextAttemptAt: timestamp('next_attempt_at', TIME),
    /** Set before a workflow is signalled, so it also shows an attempt that a crash kept from being recorded. */
    firstAttemptAt: timestamp('first_attempt_at', TIME),
    retryKeys: text('retry_keys').array().notNull().default([]),
    /** Only 0.2.0 uses this column, and its API goes on running during an upgrade. */
    queued: boolean('queued').notNull().default(false),
    /** Set on bulk deliveries, such as those for a new features file, which wait behind all others. */
    background: boolean('background').notNull().default(false),
  },
  (table) => [
    index().on(table.event),
    index().on(table.endpoint, table.state, table.position),
    index().on(table.state, table.position),
    index('deliveries_queue_index')
      .on(table.endpoint, table.background, table.nextAttemptAt, table.position)
      .where(IS_PENDING),
  ],
);

export const erasureStates = ['requested', 'waiting', 'refused', 'clearing', 'done'] as const;

/** One row for each account that was ever to be erased. The digests stay, to keep erased data from coming back. */
export const erasures = billhook.table(
  'erasures',
  {
    id: text('id').primaryKey(),
    position: bigserial('position', { mode: 'number' }).unique(),
    provider: text('provider').$type<Provider>().notNull(),
    digest: text('digest').notNull(),
    /** The cause of the latest request. `late`: the account was erased before, and a restore has brought it back. */
    cause: text('cause').$type<'operator' | 'provider' | 'late'>().notNull(),
    /** `clearing`: the account is gone from the store, but not yet from Temporal. */
    state: text('state').$type<(typeof erasureStates)[number]>().notNull(),
    /** The code and the workflows to delete are kept only until the erasure is done. */
    sealedCode: text('sealed_code'),
    workflows: text('workflows').array().notNull().default([]),
    /** The digests of the erased subscriptions' ids. */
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
    /** The run's workflow id. */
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

/** The subscriptions for which a reconcile found that the store and Recurly differ. */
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
  (table) => [
    primaryKey({ columns: [table.run, table.subscription] }),
    index().on(table.run, table.account),
    index().on(table.account),
  ],
);
