/** Reads a bounded sample of the web's subscriptions, and of the invoices and accounts that belong to them. */
import type recurly from 'recurly';
import { unpaidInvoices } from '../../../billing/invoices.js';
import type { Invoice } from '../../../billing/model.js';
import { DAY, MINUTE, toSecond } from '../../../billing/time.js';
import { Failure } from '../../../runtime/failure.js';
import { get, list, PAGE, type Kind, type Resources } from '../api/batches.js';
import { isLive } from '../confirm.js';
import type { RecurlyNotification, RecurlyObject } from '../notification.js';
import { withCauseOfFailure } from '../read-invoices.js';
import { reduceInvoice, type Charge, type ReducedInvoice } from '../reduce-invoice.js';
import { reduceSubscription, type ReducedSubscription } from '../reduce.js';
import { isWithin, msBetween, type Subject } from './observation.js';
import { firstPage, listByIds, nullIfMissing } from './requests.js';
import { readAnswers, type Answers, type Comparable } from './stored.js';

export type Objects = { [K in Kind]: Map<unknown, Resources[K]> };
export type SampledSubscription = ReducedSubscription & { raw: recurly.Subscription };
export type SampledInvoice = ReducedInvoice & { raw: recurly.Invoice };

export interface WebSample {
  siteId: string | null;
  notifications: RecurlyNotification[];
  /** Everything that was read, by short id. */
  raw: Objects;
  /** The subscriptions and invoices that billhook can read, by short id. */
  subscriptions: Map<unknown, SampledSubscription>;
  invoices: Map<unknown, SampledInvoice>;
  /** The subscriptions of a few accounts that are in doubt, by the account's id. */
  subscriptionsOf: Map<unknown, recurly.Subscription[]>;
  /** The invoices that are listed under a few subscriptions, by the subscription's id. */
  invoicesOf: Map<unknown, recurly.Invoice[]>;
  /** The failed invoices, with the cause that billhook infers. */
  failures: {
    invoice: SampledInvoice;
    failed: NonNullable<Invoice['failed']>;
    /** Whether the dunning settings that the cause rests on were changed after the invoice was issued. */
    settings: 'changed' | 'unchanged' | 'not_read';
  }[];
  answers?: Answers;
}

export interface Source {
  client: recurly.Client;
  siteId: string | null;
  notifications: RecurlyNotification[];
  store?: Comparable;
}

/** For a second sample, which must cover the same objects as the first. */
export interface Repeat {
  /** The time of the latest change in the first sample. */
  until: string | undefined;
  /** The objects to read by a GET, since a list may be out of date. */
  suspects: Subject[];
}

/** How many objects get a request of their own, for each purpose. */
export const FEW = 3;

export async function sampleWeb(source: Source, repeat?: Repeat): Promise<WebSample> {
  const { client, siteId, notifications, store } = source;
  const raw: Objects = { subscriptions: new Map(), invoices: new Map(), transactions: new Map(), accounts: new Map() };
  function keep<K extends Kind>(kind: K, found: (Resources[K] | null)[]): void {
    const kept: Map<unknown, Resources[K]> = raw[kind];
    for (const value of found) if (value && !kept.has(value.id)) kept.set(value.id, value);
  }
  async function addLatest(kind: Kind, filter: object = {}): Promise<void> {
    const params = { sort: 'updated_at', order: 'desc', limit: PAGE, ...(repeat?.until && { endTime: repeat.until }) };
    keep(kind, await firstPage(list(client, kind, { ...params, ...filter })));
  }
  async function addByIds(kind: Kind, ids: (string | null | undefined)[], maxRequests: number): Promise<void> {
    const missing = ids.filter((id) => !raw[kind].has(id));
    keep(kind, await listByIds(client, kind, missing, maxRequests));
  }
  const notified = (kind: RecurlyObject['kind']): (string | undefined)[] =>
    notifications.flatMap(({ object }) => (object?.kind === kind ? [object.id] : []));

  for (const { kind, id } of repeat?.suspects ?? [])
    if (kind !== 'purchases' && kind !== 'list') keep(kind, [await get(client, kind, id).catch(nullIfMissing)]);

  // On a busy site, all the latest changes may be too recent to hold against the store.
  if (store) await addLatest('subscriptions', { endTime: store.settledAt, limit: PAGE / 2 });
  await addLatest('subscriptions');
  for (const state of ['past_due', 'failed']) await addLatest('invoices', { state, limit: PAGE / 2 });
  const ofDebts = [...raw.invoices.values()].flatMap(({ subscriptionIds }) => subscriptionIds ?? []);
  await addByIds('subscriptions', [...notified('subscription'), ...ofDebts], 2);
  const subscriptions = readable(raw.subscriptions, reduceSubscription);
  const all = [...subscriptions.values()];

  const [codes, uuids] = [all.map(({ account }) => account), all.map(({ id }) => id)];
  const answers = store && (await readAnswers(store, codes, uuids));
  const owed = (answers?.subscriptions ?? []).flatMap(({ snapshot }) => unpaidInvoices(snapshot.invoices));
  const latest = all.map(({ latestInvoiceId }) => latestInvoiceId);
  await addByIds('invoices', [...notified('invoice'), ...owed.map(({ id }) => id), ...latest], 3);
  await addByIds('transactions', notified('transaction'), 1);
  const invoices = readable(raw.invoices, reduceInvoice);
  const accountIds = all.flatMap((each) => [each.raw.account?.id, each.payerId]);
  await addByIds('accounts', accountIds, 4);

  const sample = { siteId, notifications, raw, subscriptions, invoices, answers };
  const subscriptionsOf: WebSample['subscriptionsOf'] = new Map();
  for (const { id } of accountsInDoubt(sample)) {
    const pager = client.listAccountSubscriptions(String(id), { params: { limit: PAGE } });
    const own = (await firstPage(pager).catch(nullIfMissing)) ?? [];
    // After a full page of ended subscriptions, a live one could be on the next.
    if (own.length < PAGE || own.some(({ state }) => isLive(state))) subscriptionsOf.set(id, own);
  }
  const invoicesOf: WebSample['invoicesOf'] = new Map();
  const children = all.filter((each) => parentInvoiceOf(sample, each)).slice(0, FEW);
  const late = all.filter((each) => mayMissPeriodStart(sample, each)).slice(0, FEW);
  for (const { shortId } of new Set([...children, ...late])) {
    const pager = client.listSubscriptionInvoices(shortId, { params: { sort: 'created_at', order: 'desc' } });
    invoicesOf.set(shortId, (await firstPage(pager).catch(nullIfMissing)) ?? []);
  }
  return { ...sample, subscriptionsOf, invoicesOf, failures: await inferFailures(client, sample) };
}

type Listed = Omit<WebSample, 'subscriptionsOf' | 'invoicesOf' | 'failures'>;

function readable<Raw, Reduced>(
  objects: Map<unknown, Raw>,
  reduce: (raw: Raw) => Reduced,
): Map<unknown, Reduced & { raw: Raw }> {
  return new Map(
    [...objects].flatMap(([id, raw]) => {
      const reduced = tryReducing(() => reduce(raw));
      return reduced ? [[id, { ...reduced, raw }] as const] : [];
    }),
  );
}

/** `undefined` if billhook cannot read the object. */
export function tryReducing<Reduced>(reduce: () => Reduced): Reduced | undefined {
  try {
    return reduce();
  } catch (error) {
    if (error instanceof Failure && error.code === 'unreadable') return undefined;
    throw error;
  }
}

export function sampledOf({ raw }: Listed, { id }: recurly.Account): recurly.Subscription[] {
  return [...raw.subscriptions.values()].filter(({ account }) => account?.id === id);
}

/** The subscription's latest invoice, if another account got it. */
export function parentInvoiceOf({ invoices }: Listed, subscription: SampledSubscription): SampledInvoice | undefined {
  const invoice = invoices.get(subscription.latestInvoiceId);
  return invoice?.account === subscription.account ? undefined : invoice;
}

/** The plan's charge on an active subscription's latest invoice, if that charge is for the current period. */
export function latestPlanLine(
  { invoices }: Listed,
  { shortId, latestInvoiceId, terms }: SampledSubscription,
): { invoice: SampledInvoice; line: Charge } | undefined {
  const invoice = invoices.get(latestInvoiceId);
  const line = invoice?.charges.findLast((each) => each.forPlan && each.subscriptionShortId === shortId);
  // A line that ends long before or after the period bills another period, or the bill date has been moved.
  const isCurrent = terms.state === 'active' && isWithin(DAY, line?.endsAt, terms.periodEndsAt);
  return invoice && line && isCurrent ? { invoice, line } : undefined;
}

/** Whether a legacy invoice charges for the plan in full, from a time that is near the period's start and misses it. */
export function mayMissPeriodStart(sample: Listed, subscription: SampledSubscription): boolean {
  const latest = latestPlanLine(sample, subscription);
  if (latest?.invoice.origin !== null || latest.line.prorated) return false;
  const gap = Math.abs(msBetween(subscription.terms.periodStartedAt, latest.line.startsAt));
  return gap > MINUTE && gap <= DAY;
}

/**
 * Whether the store has a live web subscription for the account. `undefined` if the store may rightly differ from
 * Recurly: the account was erased, or one of its subscriptions has changed since the last reconcile.
 */
export function isLiveInStore(
  { answers }: Listed,
  { code }: recurly.Account,
  atRecurly: recurly.Subscription[],
): boolean | undefined {
  if (!answers || !atRecurly[0] || answers.erased.hasAccount(String(code))) return undefined;
  const stored = answers.subscriptions.filter(({ account, snapshot }) => account === code && !snapshot.terms.inApp);
  const changes = [...atRecurly, ...stored.map(({ snapshot }) => snapshot)].map((it) => toSecond(it.updatedAt ?? 0));
  if (changes.some((time) => time > answers.settledAt)) return undefined;
  if (atRecurly.some(({ uuid, state }) => isLive(state) && answers.erased.hasSubscription(String(uuid))))
    return undefined;
  return stored.some(({ status }) => isLive(status));
}

/** The accounts whose `has_live_subscription` the sample does not explain, and those on which the store differs. */
function accountsInDoubt(sample: Listed): Set<recurly.Account> {
  const accounts = [...sample.raw.accounts.values()];
  const unexplained = accounts.filter((account) => {
    const own = sampledOf(sample, account);
    return account.hasLiveSubscription && own.length > 0 && !own.some(({ state }) => isLive(state));
  });
  const differing = accounts.filter(
    (account) => isLiveInStore(sample, account, sampledOf(sample, account)) === !account.hasLiveSubscription,
  );
  return new Set([...unexplained.slice(0, FEW), ...differing.slice(0, FEW)]);
}

async function inferFailures(client: recurly.Client, sample: Listed): Promise<WebSample['failures']> {
  const campaigns = new Map<string, recurly.DunningCampaign | null>();
  async function dunningCampaign(id: string): Promise<recurly.DunningCampaign | null> {
    if (!campaigns.has(id) && campaigns.size < FEW)
      campaigns.set(id, await client.getDunningCampaign(id).catch(nullIfMissing));
    return campaigns.get(id) ?? null;
  }
  const account = (id: string): Promise<recurly.Account | null> => Promise.resolve(sample.raw.accounts.get(id) ?? null);

  const failures: WebSample['failures'] = [];
  for (const invoice of sample.invoices.values()) {
    const subscription = invoice.subscriptionShortIds.map((id) => sample.subscriptions.get(id)).find(Boolean);
    if (!invoice.failed || !subscription) continue;
    const reading = { reader: { dunningCampaign }, subscription, account, stored: [] };
    const { failed = invoice.failed } = await withCauseOfFailure(reading, invoice);
    const cycles = campaigns.get(invoice.dunningCampaignId ?? '')?.dunningCycles ?? [];
    const hasChanged = cycles.some(({ updatedAt }) => msBetween(invoice.createdAt, updatedAt) > 0);
    const wereRead = invoice.lastReminderSent && cycles.length > 0;
    failures.push({ invoice, failed, settings: !wereRead ? 'not_read' : hasChanged ? 'changed' : 'unchanged' });
  }
  return failures;
}
