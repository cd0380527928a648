/** Checks the assumptions about the web's subscriptions, each against a fact that does not depend on it. */
import type recurly from 'recurly';
import { DAY, HOUR, MINUTE } from '../../../billing/time.js';
import { isLive } from '../confirm.js';
import type { RecurlyNotification } from '../notification.js';
import { reduceInvoice } from '../reduce-invoice.js';
import { reducePayment } from '../reduce-payment.js';
import type { AppSample } from './app-stores.js';
import type { Checkable, webAssumptions } from './assumptions.js';
import { about, isWithin, msBetween, observed } from './observation.js';
import type { Check, Observation, Subject, Verdict } from './observation.js';
import { latestPlanLine, mayMissPeriodStart, parentInvoiceOf, sampledOf, tryReducing } from './sample.js';
import type { SampledInvoice, SampledSubscription, WebSample } from './sample.js';
import { hasUnknownReason } from './unknown.js';

type Sample = WebSample & { apps: AppSample };

const CHANGES = /^subscription\.(created|updated|renewed|canceled|reactivated|expired|paused|resumed)$/;

const REASONS = { dunning: /^non.?payment/i, cancellation: /cancel/i, closing: /account.closed/i };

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

/** Goes by what happened at the moment of the expiry, and not by the reason that Recurly gives. */
function whyExpired(sample: Sample, subscription: SampledSubscription): keyof typeof REASONS | undefined {
  const { state, canceledAt, expiresAt, periodEndsAt } = subscription.terms;
  if (state !== 'expired') return undefined;
  if (failuresAtExpiry(sample, subscription).some(({ failed }) => failed.by === 'dunning')) return 'dunning';
  if (isWithin(MINUTE, sample.raw.accounts.get(subscription.raw.account?.id)?.deletedAt, expiresAt)) return 'closing';
  return canceledAt !== null && expiresAt === periodEndsAt ? 'cancellation' : undefined;
}

/** Whether the invoice may charge for the plan in the current period. The period before may overlap that by hours. */
function billsPeriod(raw: recurly.Invoice, { shortId, terms }: SampledSubscription): boolean {
  const invoice = tryReducing(() => reduceInvoice(raw));
  if (!invoice || invoice.hasMoreLines) return true;
  return invoice.charges.some(
    (it) => it.forPlan && it.subscriptionShortId === shortId && msBetween(terms.periodStartedAt, it.endsAt) >= DAY,
  );
}

function eachSubscription(
  judge: (subscription: SampledSubscription, sample: Sample) => Verdict,
): Check<Sample>['observe'] {
  return (sample) =>
    [...sample.subscriptions.values()].flatMap((each) => observed(about.subscription(each.raw), judge(each, sample)));
}

function eachInvoice(judge: (invoice: SampledInvoice) => Verdict): Check<Sample>['observe'] {
  return ({ invoices }) => [...invoices.values()].flatMap((each) => observed(about.invoice(each.raw), judge(each)));
}

/** The flag shows that a state counts only if the account has no subscription in another live state. */
function onlyLiveState(account: recurly.Account, own: recurly.Subscription[]): string | undefined {
  const flags = {
    active: account.hasActiveSubscription,
    canceled: account.hasCanceledSubscription,
    future: account.hasFutureSubscription,
    paused: account.hasPausedSubscription,
  };
  const [only, another] = Object.entries(flags).filter(
    ([state, has]) => has === true || own.some((it) => it.state === state),
  );
  return another ? undefined : only?.[0];
}

function observeLiveFlag(sample: Sample, account: recurly.Account): Observation[] {
  const all = sample.subscriptionsOf.get(account.id);
  const own = [...sampledOf(sample, account), ...(all ?? []).filter(({ id }) => !sample.raw.subscriptions.has(id))];
  if (own.length === 0) return [];
  const live = own.find(({ state }) => isLive(state));
  if (live)
    return [
      {
        subject: about.subscription(live),
        holds: account.hasLiveSubscription === true,
        part: onlyLiveState(account, own),
      },
    ];
  if (!account.hasLiveSubscription) return [{ subject: about.account(account), holds: true, part: 'ended' }];
  // Recurly does not say whether the flag counts app-store subscriptions, and billhook is right either way.
  const mayHaveAnother = !all || sample.apps.listed.length > 0;
  return [{ subject: about.account(account), holds: mayHaveAnother ? undefined : false }];
}

export const webChecks: Record<Checkable & keyof typeof webAssumptions, Check<Sample>> = {
  objectId: {
    looksFor: 'notification about a subscription, an invoice or a payment',
    parts: {
      subscription: 'notification about a subscription',
      invoice: 'notification about an invoice',
      transaction: 'notification about a payment',
      dunning: 'dunning event',
    },
    needs: 'notifications',
    observe: (sample) =>
      sample.notifications.flatMap((notification): Observation[] => {
        const { type, object, siteId, occurredAt } = notification;
        const named = objectOf(sample, notification);
        if (!named) return [];
        const part = type.startsWith('dunning_event.') ? 'dunning' : object?.kind;
        if (named.isFound) return [{ subject: named.subject, holds: named.subject.id === object?.id, part }];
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
    parts: { ofSubscription: "payment of a subscription's invoice" },
    observe: ({ invoices }) =>
      [...invoices.values()].flatMap(({ raw, subscriptionShortIds }) =>
        (raw.transactions ?? []).map((transaction) => {
          const payment = tryReducing(() => reducePayment(transaction));
          const namesSubscriptions = subscriptionShortIds.length === 0 || Boolean(payment?.subscriptionShortIds[0]);
          // The subject is the payment, because a GET of the invoice would say nothing about lists.
          const holds = Boolean(payment?.account && payment.invoice) && namesSubscriptions;
          const part = subscriptionShortIds.length > 0 ? 'ofSubscription' : undefined;
          return { subject: about.transaction(transaction), holds, part };
        }),
      ),
  },
  liveFlag: {
    looksFor: 'account with a subscription',
    parts: {
      active: 'account with only active subscriptions',
      canceled: 'account with only canceled subscriptions',
      future: 'account with only future subscriptions',
      paused: 'account with only paused subscriptions',
      ended: 'account whose subscriptions have all ended',
    },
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
    parts: { underSettings: "failed invoice that was issued under its dunning campaign's present settings" },
    observe: eachSubscription((subscription, sample) => {
      const failures = subscription.terms.endCause === 'nonpayment' ? failuresAtExpiry(sample, subscription) : [];
      const byDunning = failures.filter(({ failed }) => failed.by === 'dunning');
      const isUnderSettings = byDunning.some(({ settings }) => settings === 'unchanged');
      if (byDunning.length > 0) return { holds: true, part: isUnderSettings ? 'underSettings' : undefined };
      const isMissed = failures.every(({ failed, settings }) => failed.by === 'hand' && settings !== 'changed');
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
  lineStart: {
    looksFor: 'active subscription whose latest invoice is a purchase or a renewal',
    observe: eachSubscription((subscription, sample) => {
      const { invoice, line } = latestPlanLine(sample, subscription) ?? {};
      if (!invoice || !line || line.prorated || ![null, 'purchase', 'renewal'].includes(invoice.origin)) return null;
      const isOnTime = isWithin(MINUTE, line.startsAt, subscription.terms.periodStartedAt);
      if (isOnTime || invoice.origin !== null) return isOnTime;
      // A legacy invoice may be an upgrade that was charged in full, unless no other invoice bills the period.
      if (!mayMissPeriodStart(sample, subscription)) return null;
      const listed = sample.invoicesOf.get(subscription.shortId);
      if (!listed) return { holds: undefined };
      return listed.some((each) => each.id !== invoice.id && billsPeriod(each, subscription)) ? null : false;
    }),
  },
  lineEnd: {
    looksFor: 'active subscription whose latest invoice is a prorated change',
    observe: eachSubscription((subscription, sample) => {
      const { periodStartedAt, periodEndsAt } = subscription.terms;
      const { invoice, line } = latestPlanLine(sample, subscription) ?? {};
      if (!invoice || !line?.prorated || !isWithin(HOUR, line.endsAt, periodEndsAt)) return null;
      const isLegacyChange = invoice.origin === null && msBetween(periodStartedAt, line.startsAt) > MINUTE;
      return isLegacyChange || invoice.origin === 'immediate_change' ? line.endsAt === periodEndsAt : null;
    }),
  },
  expirationReason: {
    looksFor: 'subscription that expired after dunning, after a cancellation, or as its account was closed',
    parts: {
      dunning: 'subscription that expired after dunning',
      cancellation: 'subscription that expired at the end of a canceled period',
      closing: 'subscription that expired as its account was closed',
    },
    observe: eachSubscription((subscription, sample) => {
      const part = whyExpired(sample, subscription);
      if (!part) return null;
      if (hasUnknownReason(subscription)) return false;
      // A person may have ended the subscription at that moment, so another known reason is no contradiction.
      return REASONS[part].test(subscription.raw.expirationReason ?? '') ? { holds: true, part } : null;
    }),
  },
};
