/** Finds the account and the subscriptions behind a notification, asking Recurly only what the store cannot say. */
import { workflowIds } from '../../../workflows/messages.js';
import { permanentReasonOrThrow } from '../../sync/permanent.js';
import type { RecurlyNotification, RecurlyObject } from './notification.js';
import { Failure } from '../../failure.js';
import type { Resolution } from '../../store/routing.js';
import { findSubscriptions, subscriptionsOf } from '../../store/subscriptions.js';
import type { NewEntry } from '../../store/timeline.js';
import { readerFor, type RecurlyDeps } from './api/index.js';
import { paymentEntries } from './payments.js';
import type { Reader } from './api/reader.js';
import { reduceInvoice } from './reduce-invoice.js';
import { reducePayment } from './reduce-payment.js';
import { reduceSubscription } from './reduce.js';
import { rememberInvoices } from './snapshot.js';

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
  try {
    return toResolution(deps, notification, await find(deps, notification));
  } catch (error) {
    const failure = permanentReasonOrThrow(error, deps.policy);
    // The subscriptions that the body named beside its missing object are still fetched.
    const subscriptions = notification.object?.kind === 'subscription' ? [] : notification.subscriptions;
    return { ...toResolution(deps, notification, { subscriptions }), failure };
  }
}

async function find(deps: RecurlyDeps, notification: RecurlyNotification): Promise<Found> {
  const { recurly } = deps;
  const { object, account, type } = notification;
  if (recurly && object) return findObject(deps, notification, object);

  // Closing an account cancels its subscriptions. Each has its own notification, but that one may be lost.
  const code = recurly && account && type.startsWith('account.') ? deps.sealer.accountCode(account) : undefined;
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
  };
}

async function findObject(deps: RecurlyDeps, notification: RecurlyNotification, object: RecurlyObject): Promise<Found> {
  const { db } = deps;
  const name = object.uuid ?? object.number ?? object.id;
  if (!name && notification.subscriptions.length > 0) return { subscriptions: notification.subscriptions };
  if (!name) throw new Failure('no_id', `The body names no ${object.kind}.`, { permanent: true });

  if (object.kind === 'subscription') {
    const [known] = await findSubscriptions(db, 'recurly', object.uuid ? 'id' : 'shortId', [name]);
    if (known) return { account: known.account, subscriptions: [known.id] };
  }

  const reader = await readerFor(deps, 'notification');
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
      await rememberInvoices(db, [reduced]);
      const owned = await byShortIds(deps, reader, reduced.subscriptionShortIds);
      const { number, amount, currency } = reduced;
      return { account: reduced.account, subscriptions: owned.map(({ id }) => id), invoice: number, amount, currency };
    }
    case 'transaction': {
      const payment = reducePayment(found(await reader.transaction(object)));
      const owned = await byShortIds(deps, reader, payment.subscriptionShortIds);
      const entries = paymentEntries(payment, owned, {
        cause: 'notification',
        notification: workflowIds.notification(notification),
      });
      const { account, invoice, amount, currency } = payment;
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
