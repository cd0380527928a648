/** Samples the app-store subscriptions, and checks the assumptions about them. */
import type recurly from 'recurly';
import { appStores } from '../../../billing/model.js';
import { DAY, MINUTE } from '../../../billing/time.js';
import { toFailure } from '../../../runtime/failure.js';
import { PAGE } from '../api/batches.js';
import { hasAccount } from '../app-stores/reduce.js';
import { isLive } from '../confirm.js';
import { purchaseNamedBy, type RecurlyNotification } from '../notification.js';
import type { appStoreAssumptions, Checkable } from './assumptions.js';
import { about, msBetween, observed, type Check, type Observation, type Verdict } from './observation.js';
import { firstPage, nullIfMissing } from './requests.js';
import { FEW, type Repeat } from './sample.js';

type Purchase = recurly.ExternalSubscription;

export interface AppSample {
  /** `error` is an answer that billhook does not take for a site without App Management. */
  answer: 'list' | 'refusal' | 'error';
  /** The first page, as Recurly ordered it. */
  listed: Purchase[];
  /** The same subscriptions, with each suspect as a GET shows it. */
  purchases: Purchase[];
  /** Absent if the list is too short to tell. */
  takesLimit?: boolean;
  /** The lists of a few accounts whose subscription has ended, by that subscription's id. */
  listOfOwner: Map<unknown, Purchase[]>;
}

export async function sampleAppStores(client: recurly.Client, repeat?: Repeat): Promise<AppSample> {
  const page = (params: object): Promise<Purchase[]> =>
    firstPage(client.listExternalSubscriptions({ params: { sort: 'updated_at', ...params } }));
  const unlessRefused = (error: unknown): null => {
    if (toFailure(error).code === 'request_refused') return null;
    throw error;
  };
  let listed: Purchase[];
  try {
    listed = (await page({ limit: PAGE }).catch(unlessRefused)) ?? (await page({}));
  } catch (error) {
    const { code, message } = toFailure(error);
    const isRefusal = ['request_refused', 'forbidden', 'not_found'].includes(code);
    // A gateway's error is an outage, and says nothing about the site.
    const isAnswer = code === 'key_refused' || (code === 'recurly_error' && !/50[234]/.test(message));
    if (!isRefusal && !isAnswer) throw error;
    return { answer: isRefusal ? 'refusal' : 'error', listed: [], purchases: [], listOfOwner: new Map() };
  }
  const takesLimit = listed.length > 1 ? (await page({ limit: 1 }).catch(unlessRefused))?.length === 1 : undefined;

  const direct: Purchase[] = [];
  for (const { kind, id } of repeat?.suspects ?? []) {
    const found = kind === 'purchases' && (await client.getExternalSubscription(id).catch(nullIfMissing));
    if (found) direct.push(found);
  }
  const purchases = [...direct, ...listed.filter(({ id }) => !direct.some((each) => each.id === id))];

  const listOfOwner: AppSample['listOfOwner'] = new Map();
  for (const { id, account } of purchases.filter((each) => hasAccount(each) && !isLive(each.state)).slice(0, FEW)) {
    const pager = client.listAccountExternalSubscriptions(`code-${String(account?.code)}`);
    const own = (await firstPage(pager).catch(nullIfMissing)) ?? [];
    // The subscription could be on a later page.
    if (!(pager as { path?: string | null }).path || own.length === 0) listOfOwner.set(id, own);
  }
  return { answer: 'list', listed, purchases, takesLimit, listOfOwner };
}

interface Sample {
  apps: AppSample;
  notifications: RecurlyNotification[];
  now: Date;
}

/** An app store may renew a day early, and may tell Recurly late. */
const STORE_DELAY = 3 * DAY;

function eachPurchase(judge: (purchase: Purchase, sample: Sample) => Verdict): Check<Sample>['observe'] {
  return (sample) => sample.apps.purchases.flatMap((each) => observed(about.purchase(each), judge(each, sample)));
}

function isOverdue({ expiresAt }: Purchase, { now }: Sample): boolean {
  return msBetween(expiresAt, now) > STORE_DELAY;
}

function lastNotifiedAt({ id }: Purchase, { notifications }: Sample, type: RegExp): string | undefined {
  const own = notifications.filter((each) => purchaseNamedBy(each) === id && type.test(each.type));
  return own
    .flatMap(({ occurredAt }) => occurredAt ?? [])
    .sort()
    .at(-1);
}

export const appStoreChecks: Record<Checkable & keyof typeof appStoreAssumptions, Check<Sample>> = {
  appCancellation: {
    looksFor: 'app-store subscription that ran out after a cancellation',
    observe: eachPurchase((purchase, sample) => {
      const { state, autoRenew, canceledAt } = purchase;
      const willEnd = state === 'canceled' || (state === 'active' && autoRenew === false);
      if (willEnd && isOverdue(purchase, sample)) return false;
      return state === 'expired' && canceledAt ? true : null;
    }),
  },
  appFailedRenewal: {
    looksFor: 'app-store subscription whose renewal has failed',
    parts: { inGrace: 'failed renewal in a grace period', outsideGrace: 'failed renewal outside a grace period' },
    observe: eachPurchase((purchase, sample) => {
      const { state, autoRenew, inGracePeriod } = purchase;
      if (state === 'past_due') return { holds: true, part: inGracePeriod ? 'inGrace' : 'outsideGrace' };
      const hasFailed = inGracePeriod === true || (autoRenew !== false && isOverdue(purchase, sample));
      return state === 'active' && hasFailed ? false : null;
    }),
  },
  noAppManagement: {
    looksFor: 'such answer, because this site has App Management',
    observe: ({ apps: { answer, listed } }) =>
      listed.length > 0 ? [] : [{ subject: about.list('app-store subscriptions'), holds: answer !== 'error' }],
  },
  appUuid: { looksFor: 'app-store subscription', observe: eachPurchase(({ uuid }) => Boolean(uuid)) },
  connectionType: {
    looksFor: 'app-store subscription that names its product',
    parts: { apple: 'subscription from the App Store', google: 'subscription from Google Play' },
    observe: eachPurchase(({ externalProductReference: product }) => {
      const part = appStores.find((store) => product?.externalConnectionType?.toLowerCase().includes(store));
      return product ? { holds: part !== undefined, part } : null;
    }),
  },
  lastPurchased: {
    looksFor: 'notification of a renewal in an app',
    needs: 'notifications',
    observe: eachPurchase((purchase, sample) => {
      const renewedAt = lastNotifiedAt(purchase, sample, /\.renewed$/);
      return renewedAt ? msBetween(purchase.lastPurchased, renewedAt) <= STORE_DELAY : null;
    }),
  },
  appUpdatedAt: {
    looksFor: 'notification of a change to an app-store subscription',
    needs: 'notifications',
    observe: eachPurchase((purchase, sample) => {
      const changedAt = lastNotifiedAt(purchase, sample, /\.(renewed|canceled|reactivated|expired|upgraded)$/);
      return changedAt ? msBetween(purchase.updatedAt, changedAt) <= 10 * MINUTE : null;
    }),
  },
  appListOrder: {
    looksFor: 'pair of app-store subscriptions that changed at different times',
    observe({ apps: { listed, takesLimit } }): Observation[] {
      const steps = listed.slice(1).map(({ updatedAt }, index) => msBetween(listed[index]?.updatedAt, updatedAt));
      const isWrong = takesLimit === false || steps.some((ms) => ms > 0);
      const isShown = isWrong || steps.some((ms) => ms < 0);
      return isShown ? [{ subject: about.list('app-store subscriptions'), holds: !isWrong }] : [];
    },
  },
  endedAreListed: {
    looksFor: 'app-store subscription that has ended',
    observe: eachPurchase(({ id }, { apps }) => apps.listOfOwner.get(id)?.some((each) => each.id === id) ?? null),
  },
};
