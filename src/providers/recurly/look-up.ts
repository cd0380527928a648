/** Finds the account and the subscriptions behind a notification. Recurly is asked only if the store does not know. */
import { workflowIds } from '../../../workflows/messages.js';
import { permanentReasonOrThrow } from '../permanent.js';
import { purchaseNamedBy, type RecurlyNotification, type RecurlyObject } from './notification.js';
import { Failure, toFailure } from '../../runtime/failure.js';
import type { Resolution } from '../../store/routing.js';
import { findSubscriptions, subscriptionsOf } from '../../store/subscriptions.js';
import type { NewEntry } from '../../store/timeline.js';
import { readerFor, type RecurlyDeps } from './api/index.js';
import { findPurchase } from './app-stores/look-up.js';
import { paymentEntries } from './payments.js';
import type { Reader } from './api/reader.js';
import { reduceInvoice } from './reduce-invoice.js';
import { reducePayment } from './reduce-payment.js';
import { reduceSubscription } from './reduce.js';
import { rememberInvoices } from './snapshot.js';
import type { Need } from './api/backlog.js';
import { freshnessFor, isFreshEnough, type Freshness } from './freshness.js';
import { checkInvoiceAccount, checkSite, learnSite, WRONG_SITE } from './which-site.js';

interface Owned {
  id: string;
  account: string;
}

interface Found {
  account?: string;
  subscriptions: string[];
  invoice?: string;
  amount?: number;
  currency?: string;
  entries?: NewEntry[];
}

export async function lookUp(deps: RecurlyDeps, notification: RecurlyNotification): Promise<Resolution> {
  let isOurSite = false;
  try {
    isOurSite = await checkSite(deps, notification);
    const { object } = notification;
    const purchase = purchaseNamedBy(notification);
    if (deps.recurly && purchase) {
      const found = await findPurchase(deps, notification.type, purchase);
      if (!isOurSite && found.account) await learnSite(deps, notification);
      return toResolution(deps, notification, found);
    }
    if (!deps.recurly || !object) return toResolution(deps, notification, await findByAccount(deps, notification));

    const freshness = await freshnessFor(deps, [workflowIds.notification(notification)]);
    const backlog = freshness?.isBacklog ? freshness : undefined;
    const found = await findObject(deps, notification, object, backlog);
    if (!isOurSite && found.account) await learnSite(deps, notification);
    return {
      ...toResolution(deps, notification, found),
      toFetch: backlog && (await stillToFetch(deps, object, found, backlog)),
    };
  } catch (error) {
    const failure = permanentReasonOrThrow(error, deps.policy);
    if (toFailure(error).code === WRONG_SITE) return { account: null, subscriptions: [], entries: [], failure };
    // The subscriptions that the body named beside its missing object are still fetched.
    const subscriptions = notification.object?.kind === 'subscription' ? [] : notification.subscriptions;
    // If neither the object nor the site is confirmed, the account in the body may belong to another site.
    const trusted = isOurSite ? notification : { ...notification, account: undefined };
    return { ...toResolution(deps, trusted, { subscriptions }), failure };
  }
}

/** In a backlog, an invoice's or a payment's notification skips subscriptions that were fetched after it was received. */
async function stillToFetch(
  { db }: RecurlyDeps,
  { kind }: RecurlyObject,
  found: Found,
  need: Freshness,
): Promise<string[]> {
  const stored = kind === 'subscription' ? [] : await findSubscriptions(db, 'recurly', 'id', found.subscriptions);
  return found.subscriptions.filter((id) => !stored.some((each) => each.id === id && isFreshEnough(each, need)));
}

async function findByAccount(deps: RecurlyDeps, { account, type }: RecurlyNotification): Promise<Found> {
  // Closing an account cancels its subscriptions. Each cancellation has its own notification, but that may be lost.
  const code = deps.recurly && account && type.startsWith('account.') ? deps.sealer.accountCode(account) : undefined;
  const owned = code ? await subscriptionsOf(deps.db, { provider: 'recurly', code }) : [];
  return { subscriptions: owned.filter(({ status }) => status !== 'expired').map(({ id }) => id) };
}

function toResolution({ sealer }: RecurlyDeps, notification: RecurlyNotification, facts: Found): Resolution {
  const account = facts.account ?? (notification.account ? sealer.accountCode(notification.account) : null);
  const data = {
    notification: workflowIds.notification(notification),
    occurredAt: notification.occurredAt ?? null,
    objectId: notification.objectId ?? notification.object?.id ?? null,
    account,
    subscriptions: [...new Set([...facts.subscriptions, ...notification.subscriptions])],
    invoice: facts.invoice ?? notification.object?.number ?? null,
    amount: facts.amount ?? null,
    currency: facts.currency ?? null,
  };
  return {
    account,
    subscriptions: facts.subscriptions,
    invoice: facts.invoice,
    entries: facts.entries ?? [],
    data: JSON.stringify(data),
    asksForErasure: notification.redactsPerson,
  };
}

async function findObject(
  deps: RecurlyDeps,
  notification: RecurlyNotification,
  object: RecurlyObject,
  backlog: Need | undefined,
): Promise<Found> {
  const { db } = deps;
  const name = object.uuid ?? object.number ?? object.id;
  if (!name && notification.subscriptions.length > 0) return { subscriptions: notification.subscriptions };
  if (!name) throw new Failure('no_id', `The body names no ${object.kind}.`, { permanent: true });

  if (object.kind === 'subscription') {
    const [known] = await findSubscriptions(db, 'recurly', object.uuid ? 'id' : 'shortId', [name]);
    if (known) return { account: known.account, subscriptions: [known.id] };
  }

  // A subscription that the store lacks is a signup, which does not wait for a page.
  const reader = await readerFor(deps, 'notification', object.kind === 'subscription' ? undefined : backlog);
  const found = <Value>(value: Value | null): Value => {
    if (value === null) throw new Failure('missing', `Recurly has no ${object.kind} ${name}.`);
    return value;
  };

  switch (object.kind) {
    case 'subscription': {
      const { id, account } = reduceSubscription(found(await reader.subscription(object)).value);
      return { account, subscriptions: [id] };
    }
    case 'invoice': {
      const reduced = reduceInvoice(found(await reader.invoice(object)));
      await rememberInvoices(deps, [reduced]);
      const owned = await byShortIds(deps, reader, reduced.subscriptionShortIds);
      const { number, amount, currency } = reduced;
      if (!object.id)
        checkInvoiceAccount(
          deps,
          notification,
          number,
          [reduced, ...owned].map(({ account }) => account),
        );
      return { account: reduced.account, subscriptions: owned.map(({ id }) => id), invoice: number, amount, currency };
    }
    case 'transaction': {
      const payment = reducePayment(found(await reader.transaction(object)));
      const owned = await byShortIds(deps, reader, payment.subscriptionShortIds);
      const entries = paymentEntries(payment, owned, {
        cause: 'notification',
        notification: workflowIds.notification(notification),
      });
      const { account, invoice, currency, outcome } = payment;
      // The payment may have been voided since this notification. Only `payment.voided` reports the reversed amount.
      const amount = outcome === 'voided' && notification.type !== 'payment.voided' ? -payment.amount : payment.amount;
      return { account, subscriptions: owned.map(({ id }) => id), invoice: invoice?.number, amount, currency, entries };
    }
  }
}

/** Invoices and payments name subscriptions by short id, and workflows go by uuid. */
async function byShortIds({ db }: RecurlyDeps, reader: Reader, shortIds: string[]): Promise<Owned[]> {
  const known = await findSubscriptions(db, 'recurly', 'shortId', shortIds);
  const unknown = shortIds.filter((id) => !known.some(({ shortId }) => shortId === id));
  const reads = await Promise.all(unknown.map((id) => reader.subscription({ id })));
  // A declined signup leaves a transaction whose subscription never came to be.
  return [...known, ...reads.flatMap((read) => (read ? [reduceSubscription(read.value)] : []))];
}
