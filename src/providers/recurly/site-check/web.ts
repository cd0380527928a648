/** Checks the assumptions about the web's subscriptions, each against a fact that does not depend on it. */
import type recurly from 'recurly';
import { DAY, HOUR, MINUTE } from '../../../billing/time.js';
import { isLive } from '../confirm.js';
import type { RecurlyNotification } from '../notification.js';
import { reducePayment } from '../reduce-payment.js';
import type { AppSample } from './app-stores.js';
import type { Checkable, webAssumptions } from './assumptions.js';
import { about, isWithin, msBetween, type Check, type Observation, type Subject } from './observation.js';
import { parentInvoiceOf, sampledOf, tryReducing } from './sample.js';
import type { SampledInvoice, SampledSubscription, WebSample } from './sample.js';
import { hasUnknownReason } from './unknown.js';

type Sample = WebSample & { apps: AppSample };

const CHANGES = /^subscription\.(created|updated|renewed|canceled|reactivated|expired|paused|resumed)$/;

function subscriptionNamedBy({ raw }: Sample, { object }: RecurlyNotification): recurly.Subscription | undefined {
  if (object?.kind !== 'subscription') return undefined;
  return [...raw.subscriptions.values()].find(({ id, uuid }) =>
    object.uuid ? uuid === object.uuid : id === object.id,
  );
}

/** The object that a notification names, and whether this site has that object. */
function objectOf(sample: Sample, notification: RecurlyNotification): { subject: Subject; isFound: boolean } | null {
  const subscription = subscriptionNamedBy(sample, notification);
  if (subscription) return { subject: about.subscription(subscription), isFound: true };
  const { kind, id } = notification.object ?? {};
  if (!id || (kind !== 'invoice' && kind !== 'transaction')) return null;
  return { subject: about[kind]({ id }), isFound: sample.raw[`${kind}s`].has(id) };
}

/** The invoices that failed at the moment when the subscription expired. */
function failuresAtExpiry({ failures }: Sample, { shortId, terms }: SampledSubscription): Sample['failures'] {
  return failures.filter(
    ({ invoice, failed }) =>
      terms.state === 'expired' &&
      invoice.subscriptionShortIds.includes(shortId) &&
      isWithin(MINUTE, failed.at, terms.expiresAt),
  );
}

/** Judges each subscription. `null` means that the subscription is no case of the assumption. */
function eachSubscription(
  judge: (subscription: SampledSubscription, sample: Sample) => boolean | null,
): Check<Sample>['observe'] {
  return (sample) =>
    [...sample.subscriptions.values()].flatMap((subscription) => {
      const holds = judge(subscription, sample);
      return holds === null ? [] : [{ subject: about.subscription(subscription.raw), holds }];
    });
}

function eachInvoice(judge: (invoice: SampledInvoice) => boolean | null): Check<Sample>['observe'] {
  return ({ invoices }) =>
    [...invoices.values()].flatMap((invoice) => {
      const holds = judge(invoice);
      return holds === null ? [] : [{ subject: about.invoice(invoice.raw), holds }];
    });
}

function observeLiveFlag(sample: Sample, account: recurly.Account): Observation[] {
  const all = sample.subscriptionsOf.get(account.id);
  const own = [...sampledOf(sample, account), ...(all ?? []).filter(({ id }) => !sample.raw.subscriptions.has(id))];
  if (own.length === 0) return [];
  const live = own.find(({ state }) => isLive(state));
  if (live) return [{ subject: about.subscription(live), holds: account.hasLiveSubscription === true }];
  if (!account.hasLiveSubscription) return [{ subject: about.account(account), holds: true }];
  // Recurly does not say whether the flag counts app-store subscriptions, and billhook is right either way.
  const mayHaveAnother = !all || sample.apps.listed.length > 0;
  return [{ subject: about.account(account), holds: mayHaveAnother ? undefined : false }];
}

export const webChecks: Record<Checkable & keyof typeof webAssumptions, Check<Sample>> = {
  objectId: {
    looksFor: 'notification about a subscription, an invoice or a payment',
    needs: 'notifications',
    observe: (sample) =>
      sample.notifications.flatMap((notification) => {
        const { type, object, siteId, occurredAt } = notification;
        const named = objectOf(sample, notification);
        if (!named) return [];
        if (named.isFound) return [{ subject: named.subject, holds: named.subject.id === object?.id }];
        // Nothing says that the API has the payment of a declined signup.
        if (type === 'payment.failed') return [];
        // An object is rightly missing if it belongs to another site, or if the sandbox has been cleared since.
        const hasOlder = [...sample.subscriptions.values()].some(
          (it) => msBetween(it.terms.createdAt, occurredAt) >= 0,
        );
        return siteId === sample.siteId && hasOlder ? [{ subject: named.subject, holds: false }] : [];
      }),
  },
  siteId: {
    looksFor: "notification about this site's objects, or Recurly does not say which site the key belongs to",
    needs: 'notifications',
    observe: (sample) =>
      sample.notifications.flatMap((notification) => {
        const named = sample.siteId === null ? null : objectOf(sample, notification);
        return named?.isFound ? [{ subject: named.subject, holds: notification.siteId === sample.siteId }] : [];
      }),
  },
  embeddedPayments: {
    looksFor: 'invoice with a payment',
    observe: ({ invoices }) =>
      [...invoices.values()].flatMap(({ raw, subscriptionShortIds }) =>
        (raw.transactions ?? []).map((transaction) => {
          const payment = tryReducing(() => reducePayment(transaction));
          const namesSubscriptions = subscriptionShortIds.length === 0 || Boolean(payment?.subscriptionShortIds[0]);
          // The subject is the payment, because a GET of the invoice would say nothing about lists.
          const holds = Boolean(payment?.account && payment.invoice) && namesSubscriptions;
          return { subject: about.transaction(transaction), holds };
        }),
      ),
  },
  liveFlag: {
    looksFor: 'account with a subscription',
    observe: (sample) => [...sample.raw.accounts.values()].flatMap((account) => observeLiveFlag(sample, account)),
  },
  updatedAt: {
    looksFor: 'notification of a change to a subscription',
    needs: 'notifications',
    observe: (sample) =>
      sample.notifications.flatMap((notification) => {
        const { type, occurredAt } = notification;
        const subscription = occurredAt && CHANGES.test(type) && subscriptionNamedBy(sample, notification);
        if (!subscription) return [];
        return [
          { subject: about.subscription(subscription), holds: msBetween(occurredAt, subscription.updatedAt) >= 0 },
        ];
      }),
  },
  failedByDunning: {
    looksFor: 'invoice that failed as its subscription expired for nonpayment',
    observe: eachSubscription((subscription, sample) => {
      const failures = subscription.terms.endCause === 'nonpayment' ? failuresAtExpiry(sample, subscription) : [];
      if (failures.some(({ failed }) => failed.by === 'dunning')) return true;
      const isMissed = failures.every(({ failed, settingsChanged }) => failed.by === 'hand' && !settingsChanged);
      return failures.length > 0 && isMissed ? false : null;
    }),
  },
  parentInvoices: {
    looksFor: 'subscription that a parent account pays for',
    observe: eachSubscription((subscription, sample) => {
      const invoice = parentInvoiceOf(sample, subscription);
      if (!invoice) return null;
      if (!invoice.subscriptionShortIds.includes(subscription.shortId)) return false;
      return sample.invoicesOf.get(subscription.shortId)?.some(({ id }) => id === invoice.id) ?? null;
    }),
  },
  appliedCredit: {
    looksFor: 'failed invoice that account credit had partly covered',
    observe: eachInvoice(({ state, amount, balance = amount, raw }) => {
      // The amount that was written off shows whether anything but payments had covered a part.
      const writeOff = raw.creditPayments?.find(({ action, voidedAt }) => action === 'write_off' && !voidedAt)?.amount;
      if (state !== 'failed' || !writeOff || amount - (raw.paid ?? 0) - writeOff < 0.005) return null;
      return Math.abs(balance - writeOff) < 0.005;
    }),
  },
  lineDates: {
    looksFor: 'active subscription whose latest invoice is a purchase, a renewal or a prorated change',
    observe: eachSubscription(({ shortId, latestInvoiceId, terms }, { invoices }) => {
      const invoice = invoices.get(latestInvoiceId);
      const line = invoice?.charges.findLast((each) => each.forPlan && each.subscriptionShortId === shortId);
      // A line that ends long before or after the period bills another period, or the bill date has been moved.
      if (terms.state !== 'active' || !invoice || !line || !isWithin(DAY, line.endsAt, terms.periodEndsAt)) return null;
      if (invoice.origin === 'renewal' || invoice.origin === 'purchase')
        return line.prorated ? null : isWithin(MINUTE, line.startsAt, terms.periodStartedAt);
      const isChange = invoice.origin === 'immediate_change' && line.prorated;
      return isChange && isWithin(HOUR, line.endsAt, terms.periodEndsAt) ? line.endsAt === terms.periodEndsAt : null;
    }),
  },
  expirationReason: {
    looksFor: 'subscription that expired after dunning, or at the end of a canceled period',
    observe: eachSubscription((subscription, sample) => {
      const { state, endCause, canceledAt, expiresAt, periodEndsAt } = subscription.terms;
      const afterDunning = failuresAtExpiry(sample, subscription).some(({ failed }) => failed.by === 'dunning');
      const ranOut = state === 'expired' && canceledAt !== null && expiresAt === periodEndsAt;
      if (!afterDunning && !ranOut) return null;
      if (hasUnknownReason(subscription)) return false;
      // A person may have ended the subscription at that moment, so another known reason is no contradiction.
      return subscription.raw.expirationReason && endCause === (afterDunning ? 'nonpayment' : 'canceled') ? true : null;
    }),
  },
};
