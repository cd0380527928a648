/** The life of a subscription at Apple or Google, as Recurly's App Management reports it. */
import { openAccount } from './accounts.js';
import { newUuid, type Books } from './books.js';
import { payerOf } from './invoicing.js';
import type { AppManagement, ExternalProduct, ExternalSubscription } from './records.js';

export interface AppPurchase {
  /** The account's code. An unknown account is created. With `null`, Recurly has not matched the purchase to one. */
  account: string | null;
  store?: ExternalSubscription['store'];
  /** The product's name. An unknown product is created, with the plan of the same code. */
  product?: string;
  quantity?: number;
  periodSeconds?: number;
  trialSeconds?: number;
  agoSeconds?: number;
  /** The purchase was made in the store's sandbox. */
  test?: boolean;
}

/** An impossible step throws and changes nothing. */
export interface AppStores {
  configure(settings: Partial<AppManagement>): void;
  /** Creates the product if need be. No webhook tells of this, and no subscription counts as updated. */
  setPlan(product: string, plan: string | null): void;
  subscribe(order: AppPurchase): ExternalSubscription;
  take(step: AppStep, uuid: string): void;
  legalSteps(uuid: string): AppStep[];
  change(uuid: string, changes: Pick<AppPurchase, 'product' | 'quantity'>): void;
  /** Gives the subscription to another account, with no webhook. */
  move(uuid: string, account: string): void;
  /** Makes the API show any text as the state. `null` ends that. */
  showState(uuid: string, state: string | null): void;
  /** Oldest first. */
  subscriptionsOf(account: string): ExternalSubscription[];
}

const DAY = 86_400;
/** Both count from the renewal that failed. */
const GRACE = 7 * DAY;
const RETRIES_FOR = 30 * DAY;

interface Rule {
  from: ExternalSubscription['phase'][];
  /** Completes the sentence "It needs …". */
  needs: string;
  onlyAtGoogle?: true;
  event: string;
  changes: (subscription: ExternalSubscription, now: number) => Partial<ExternalSubscription>;
}

const paidFrom = (
  start: number,
  { periodSeconds, trialEndsAt }: ExternalSubscription,
  now: number,
): Partial<ExternalSubscription> => ({
  phase: 'paid',
  purchasedAt: start,
  expiresAt: start + periodSeconds,
  trialEndsAt: trialEndsAt && Math.min(trialEndsAt, now),
  canceledAt: null,
  pausesAtRenewal: false,
});
const restart: Rule['changes'] = (subscription, now) => paidFrom(now, subscription, now);
const lapseTo =
  (phase: ExternalSubscription['phase']): Rule['changes'] =>
  ({ expiresAt }, now) => ({ phase, expiresAt: Math.min(expiresAt, now) });

const renewing: Pick<Rule, 'from' | 'needs'> = { from: ['paid'], needs: 'an active subscription' };
const running: Pick<Rule, 'from' | 'needs'> = {
  from: ['paid', 'canceled', 'grace', 'on_hold', 'paused'],
  needs: 'a subscription that has not ended',
};

const RULES = {
  // As on the web, the new period starts at the old one's end, even if that is still ahead.
  renew: { ...renewing, event: 'renewed', changes: (s, now) => paidFrom(s.expiresAt, s, now) },
  extend: { ...renewing, event: 'extended_renewal', changes: (s) => ({ expiresAt: s.expiresAt + 7 * DAY }) },
  failWithGrace: { ...renewing, event: 'failed_renewal_with_grace_period', changes: lapseTo('grace') },
  fail: { ...renewing, event: 'failed_renewal', changes: lapseTo('on_hold') },
  endGrace: { from: ['grace'], needs: 'a grace period', event: 'grace_period_expired', changes: lapseTo('on_hold') },
  recover: { from: ['grace', 'on_hold'], needs: 'a failed renewal', event: 'recovered', changes: restart },
  cancel: {
    ...renewing,
    event: 'canceled',
    changes: (_, now) => ({ phase: 'canceled', canceledAt: now, pausesAtRenewal: false }),
  },
  reactivate: {
    from: ['canceled'],
    needs: 'a canceled subscription',
    event: 'reactivated',
    changes: () => ({ phase: 'paid', canceledAt: null }),
  },
  schedulePause: {
    ...renewing,
    onlyAtGoogle: true,
    event: 'pause_schedule_changed',
    changes: () => ({ pausesAtRenewal: true }),
  },
  pause: { ...renewing, onlyAtGoogle: true, event: 'paused', changes: lapseTo('paused') },
  resume: { from: ['paused'], needs: 'a paused subscription', event: 'renewed', changes: restart },
  expire: { ...running, event: 'expired', changes: lapseTo('expired') },
  // A refund ends the subscription, and leaves the date that it was paid until.
  refund: { ...running, event: 'refunded', changes: () => ({ phase: 'refunded' }) },
  resubscribe: {
    from: ['expired', 'refunded'],
    needs: 'a subscription that has ended',
    event: 'resubscribed',
    changes: restart,
  },
} satisfies Record<string, Rule>;

export type AppStep = keyof typeof RULES;

function obstacleTo(rule: Omit<Rule, 'event' | 'changes'>, { phase, store }: ExternalSubscription): string | undefined {
  if (rule.onlyAtGoogle && store !== 'google') return 'Only Google Play can pause a subscription.';
  return rule.from.includes(phase) ? undefined : `It needs ${rule.needs}.`;
}

function apply(books: Books, name: string, rule: Rule, subscription: ExternalSubscription): void {
  const obstacle = obstacleTo(rule, subscription);
  if (obstacle) throw new Error(`Cannot ${name} app-store subscription ${subscription.uuid}. ${obstacle}`);
  books.update(subscription, rule.changes(subscription, books.now()));
  notify(books, rule.event, subscription);
}

/** The body has the short id, and neither a uuid nor an account. */
function notify(
  books: Books,
  event: string,
  { id, createdAt, updatedAt, serial, revision }: ExternalSubscription,
): void {
  books.notify(`external_subscription.${event}`, { id, createdAt, updatedAt, serial, revision });
}

function productNamed(books: Books, name: string): ExternalProduct {
  const product = books.externalProductsByName.get(name) ?? { ...books.stamp(), name, plan: name };
  books.externalProductsByName.set(name, product);
  return product;
}

function subscribe(books: Books, order: AppPurchase): ExternalSubscription {
  const { account, store = 'apple', quantity = 1, periodSeconds = 30 * DAY, trialSeconds = 0, test = false } = order;
  const now = books.now();
  const subscription: ExternalSubscription = {
    ...books.stamp(),
    ...{ store, quantity, periodSeconds, test },
    uuid: newUuid(),
    account: account === null ? null : openAccount(books, account),
    product: productNamed(books, order.product ?? 'pro'),
    phase: 'paid',
    shownState: null,
    pausesAtRenewal: false,
    purchasedAt: now,
    expiresAt: now + (trialSeconds || periodSeconds),
    trialEndsAt: trialSeconds > 0 ? now + trialSeconds : null,
    canceledAt: null,
  };
  books.externalSubscriptions.set(subscription.id, subscription);
  books.externalSubscriptionsByUuid.set(subscription.uuid, subscription);
  notify(books, 'created', subscription);
  return subscription;
}

export function appSubscriptionsOf(books: Books, code: string): ExternalSubscription[] {
  return [...books.externalSubscriptions.values()].filter(({ account }) => account?.code === code);
}

export function createAppStores(books: Books): AppStores {
  function find(uuid: string): ExternalSubscription {
    const subscription = books.externalSubscriptionsByUuid.get(uuid);
    if (!subscription) throw new Error(`No app-store subscription has the uuid ${uuid}.`);
    return subscription;
  }

  return {
    configure: (settings) => void Object.assign(books.appManagement, settings),
    setPlan: (product, plan) => books.update(productNamed(books, product), { plan }),
    subscribe: (order) => books.backdated(order.agoSeconds ?? 0, () => subscribe(books, order)),
    take: (step, uuid) => apply(books, step === 'schedulePause' ? 'pause' : step, RULES[step], find(uuid)),
    legalSteps: (uuid) => (Object.keys(RULES) as AppStep[]).filter((step) => !obstacleTo(RULES[step], find(uuid))),
    change(uuid, { product, quantity }) {
      const changes: Rule['changes'] = (old) => ({
        product: product === undefined ? old.product : productNamed(books, product),
        quantity: quantity ?? old.quantity,
      });
      apply(books, 'change', { ...renewing, event: 'upgraded', changes }, find(uuid));
    },
    move: (uuid, account) => books.update(find(uuid), { account: openAccount(books, account) }),
    showState: (uuid, shownState) => books.update(find(uuid), { shownState }),
    subscriptionsOf: (code) => appSubscriptionsOf(books, code),
  };
}

/** The step that time will take next, and when. */
function nextStepOf(subscription: ExternalSubscription): [at: number, step?: AppStep] {
  const { phase, expiresAt, periodSeconds, pausesAtRenewal, account } = subscription;
  const isDeclined = account && payerOf(account).cardFails;
  switch (phase) {
    case 'paid':
      return [expiresAt, pausesAtRenewal ? 'pause' : isDeclined ? 'failWithGrace' : 'renew'];
    case 'canceled':
      return [expiresAt, 'expire'];
    case 'grace':
      return [expiresAt + GRACE, 'endGrace'];
    case 'on_hold':
      return [expiresAt + RETRIES_FOR, 'expire'];
    case 'paused':
      return [expiresAt + periodSeconds, isDeclined ? 'expire' : 'resume'];
    default:
      return [Infinity];
  }
}

export function appDeadlineOf(subscription: ExternalSubscription): number {
  return nextStepOf(subscription)[0];
}

export function passAppDeadline(books: Books, subscription: ExternalSubscription): void {
  const [, step] = nextStepOf(subscription);
  if (step) apply(books, step, RULES[step], subscription);
}
