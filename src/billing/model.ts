/** The billing model. Times are ISO 8601 in UTC, so that they survive JSON and sort as text. */
import type { Clock } from './time.js';

/** Each provider's name in URLs and settings, and as people write it. The first is the default. */
export const providerNames = { recurly: 'Recurly', rebatepay: 'ReBate Pay' };
export type Provider = keyof typeof providerNames;
export const providers = Object.keys(providerNames) as [Provider, ...Provider[]];

/** Each app store's name in the API, and in a sentence. */
export const appStoreNames = { apple: 'the App Store', google: 'Google Play' };
export type AppStore = keyof typeof appStoreNames;
export const appStores = Object.keys(appStoreNames) as [AppStore, ...AppStore[]];

export const statuses = ['future', 'trialing', 'active', 'past_due', 'canceled', 'paused', 'expired'] as const;
export type Status = (typeof statuses)[number];

/** The longest code of an account, a plan or an add-on. Codes are indexed, so their length must be limited. */
export const MAX_CODE_LENGTH = 255;

export interface AddOn {
  code: string;
  quantity: number;
}

export interface Invoice {
  id: string;
  number: string;
  /** `unpaid`: past due, retried after that, or failed and not forgiven. `written_off`: failed by hand, or voided. */
  standing: 'open' | 'paid' | 'unpaid' | 'written_off';
  /** Whether the provider is still trying to collect it. */
  collecting: boolean;
  /** `cycle`: it bills a new period of this subscription. `extra`: an upgrade or another charge inside a period. */
  purpose: 'cycle' | 'extra';
  manual: boolean;
  amount: number;
  /** The amount left to pay. Set only if a payment or credit has covered part of the invoice. */
  balance?: number;
  currency: string;
  createdAt: string;
  dueAt: string;
  /** Set where the customer has longer than the due date says: a Boleto's window, or time already paid for. */
  graceStartsAt?: string;
  /** The invoice charged the plan for part of a period. This is stored because it cannot always be told afterwards. */
  isChange?: true;
  /** Paid with no money for this subscription: a free period, or one that credit covered. */
  withoutPayment?: true;
  /** The cause is stored because its evidence does not last: dunning settings change, and accounts are reopened. */
  failed?: { at: string; by: 'dunning' | 'decline' | 'account_closing' | 'hand' };
}

export const endCauses = ['canceled', 'nonpayment', 'other'] as const;
export type EndCause = (typeof endCauses)[number];

export interface PendingChange {
  plan: string | null;
  quantity: number;
  at: string | null;
  addOns: AddOn[];
}

/** The facts that only a subscription bought in an app has. */
export interface InAppPurchase {
  /** `null` if the provider does not name the store, or names another. */
  store: AppStore | null;
  /** The product's id in the store. */
  product: string | null;
  inGracePeriod: boolean;
  /** The purchase was made in the store's sandbox, and the provider's site is not a sandbox. */
  isTestOnLiveSite: boolean;
}

/** A subscription as its provider describes it, without any personal data. */
export interface Terms {
  state: 'future' | 'active' | 'past_due' | 'canceled' | 'paused' | 'expired';
  plan: string | null;
  quantity: number;
  addOns: AddOn[];
  createdAt: string | null;
  startsAt: string | null;
  trialEndsAt: string | null;
  periodStartedAt: string | null;
  periodEndsAt: string | null;
  canceledAt: string | null;
  expiresAt: string | null;
  pausesAt: string | null;
  resumesAt: string | null;
  /** A snapshot from 0.1.0 lacks `endCause` and `pendingChange`. A snapshot from 0.2.0 lacks the change's `addOns`. */
  endCause?: EndCause | null;
  pendingChange?: (Omit<PendingChange, 'addOns'> & { addOns?: AddOn[] }) | null;
  inApp?: InAppPurchase;
}

/** The states that an operator can import a subscription in. */
export const importedStates = ['active', 'past_due', 'canceled'] as const;
export type ImportedState = (typeof importedStates)[number];

export interface Snapshot {
  provider: Provider;
  id: string;
  /** Recurly's other id for a subscription: the one that its invoices and batched reads use. */
  shortId: string | null;
  terms: Terms;
  /** The invoices that bear on the status, oldest first. */
  invoices: Invoice[];
  /** The latest invoice or payment that billed a whole period, which tells a renewal from a change of dates. */
  cycle: string | null;
  /** `fetched` from the provider, or folded from its notifications: `by_time`, or `by_rank` where they have none. */
  basis: 'fetched' | 'by_time' | 'by_rank';
  /** Set if an operator imported the subscription in this state, and no notification tells of its start. */
  importedAs?: ImportedState;
  /** When the provider last changed the subscription, by the provider's clock. */
  updatedAt: string;
  /** When the fetch began, by the store's clock. */
  fetchedAt: string;
}

/** A subscription as the application sees it. */
export interface Subscription {
  id: string;
  status: Status;
  access: boolean;
  reason: string;
  plan: string | null;
  quantity: number;
  addOns: AddOn[];
  periodEndsAt: string | null;
  accessEndsAt: string | null;
  confirmed: boolean;
  checkedAt: string;
  trialEndsAt: string | null;
  canceledAt: string | null;
  endedAt: string | null;
  endCause: EndCause | null;
  /**
   * The number of the oldest unpaid invoice, and the amount left to pay. `payer` is the code of the account that was
   * invoiced, if that is not the subscription's own.
   */
  unpaid: { invoice: string; amount: number; currency: string; dueAt: string; payer: string | null } | null;
  pendingChange: PendingChange | null;
  /** The store that bills the subscription, if it was bought in an app. */
  appStore: AppStore | null;
}

/** An operator's grant or block. It wins over every subscription until it lapses. */
export interface Override {
  access: boolean;
  plan: string | null;
  /** `null` for a block. */
  quantity: number | null;
  addOns: AddOn[];
  /** The ids of the subscriptions that a grant with no plan gives back. The three fields above describe the first. */
  subscriptions: string[];
  until: string | null;
  actor: string;
  reason: string;
  /** Set if the support token made this override. That token may change only such overrides. */
  bySupport?: true;
}

/** A subscription's terms at the time when it was granted. */
export interface GrantedSubscription extends Pick<Subscription, 'id' | 'plan' | 'quantity' | 'addOns'> {
  /** The id of the account's newest subscription at that time. Only a later one can be this one bought again. */
  newest: string;
}

export interface StoredOverride extends Omit<Override, 'subscriptions'> {
  /** Absent from a block, and from a grant of a plan. */
  gives?: GrantedSubscription[];
}

/** One account's own value of a feature. It replaces what the features file gives, while the account has access. */
export interface CustomFeature {
  name: string;
  value: number | true;
  until: string | null;
  actor: string;
  reason: string;
}

/** Keyed by feature name. The value is a limit, or `true` for a feature that is on and has no limit. */
export type Features = Record<string, number | true>;

export interface AccessDocument {
  provider: Provider;
  account: string;
  known: boolean;
  /** False where a plan may be missing, because the import has not reached all of the account's subscriptions. */
  complete: boolean;
  access: boolean;
  plans: string[];
  seats: number;
  addOns: AddOn[];
  features: Features;
  override: Override | null;
  customFeatures: CustomFeature[];
  sequence: number;
  subscriptions: Subscription[];
}

export interface Policy {
  /** How long access lasts while a purchase or renewal is unpaid. `null` leaves that to the provider. */
  graceMs: number | null;
  /** How far the provider may lag behind its own deadlines and notifications. */
  marginMs: number;
  clock?: Clock;
}

/** A snapshot, and the code of the account that it belongs to. The code may be an email, so this stays in activities. */
export interface AccountSnapshot {
  account: string;
  snapshot: Snapshot;
}

export interface SubscriptionRef {
  provider: Provider;
  id: string;
}

/** An account as Temporal sees it. Either `label` is a digest and `sealed` holds the code, or `label` is the code. */
export interface AccountRef {
  provider: Provider;
  label: string;
  sealed?: string;
}

/** The summary of the last commit, which a subscription's workflow shows. */
export interface SubscriptionSummary extends Pick<Subscription, 'status' | 'access' | 'reason' | 'plan' | 'checkedAt'> {
  /** The account's label. */
  account: string;
}

/** The record that remains of an erased account: keyed digests of its code and of its subscriptions' ids. */
export interface ErasureRecord {
  id: string;
  provider: Provider;
  digest: string;
  subscriptions: string[];
  erasedAt: string;
  sequence: number;
}
