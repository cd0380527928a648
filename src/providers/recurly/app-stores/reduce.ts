/** Reduces an app-store subscription to billhook's terms. The subscription embeds its account's name and email. */
import type recurly from 'recurly';
import { z } from 'zod';
import { appStores, type EndCause, type Terms } from '../../../billing/model.js';
import { earliest } from '../../../billing/time.js';
import { Failure } from '../../../runtime/failure.js';
import { optionalTime, parse, time } from '../shapes.js';

const KIND = 'app-store subscription';

export const APP_STORE_STATES = new Map<unknown, Terms['state']>([
  ['future', 'future'],
  ['active', 'active'],
  ['past_due', 'past_due'],
  ['canceled', 'canceled'],
  ['paused', 'paused'],
  ['expired', 'expired'],
  ['voided', 'expired'],
  ['revoked', 'expired'],
]);

const ownerShape = z.object({ uuid: z.string(), account: z.object({ code: z.string() }) });

const subscriptionShape = ownerShape.extend({
  id: z.string(),
  state: z.string(),
  externalProductReference: z
    .object({ referenceCode: z.string().nullish(), externalConnectionType: z.string().nullish() })
    .nullish(),
  quantity: z.number().nullish(),
  autoRenew: z.boolean().nullish(),
  inGracePeriod: z.boolean().nullish(),
  test: z.boolean().nullish(),
  createdAt: time,
  updatedAt: time,
  activatedAt: optionalTime,
  lastPurchased: optionalTime,
  trialEndsAt: optionalTime,
  canceledAt: optionalTime,
  expiresAt: optionalTime,
});

export interface ReducedPurchase {
  id: string;
  shortId: string;
  account: string;
  /** The plan is `null`, because the subscription names only its product. */
  terms: Terms;
  updatedAt: string;
}

/** Recurly can hold a purchase that it has not matched to an account. Nobody can be given access for that yet. */
export function hasAccount({ account }: recurly.ExternalSubscription): boolean {
  return Boolean(account);
}

export function isRunning({ state }: Pick<recurly.ExternalSubscription, 'state'>): boolean {
  return (APP_STORE_STATES.get(state) ?? 'expired') !== 'expired';
}

export function reduceOwner(raw: recurly.ExternalSubscription): { id: string; account: string } {
  const { uuid, account } = parse(ownerShape, KIND, raw);
  return { id: uuid, account: account.code };
}

/** `isSandbox` is `undefined` if Recurly has not said. `stored` are the terms that were last committed. */
export function reducePurchase(
  raw: recurly.ExternalSubscription,
  isSandbox: boolean | undefined,
  stored?: Terms,
): ReducedPurchase {
  const it = parse(subscriptionShape, KIND, raw);
  const state = APP_STORE_STATES.get(it.state);
  if (!state) throw unknownState(it.uuid, it.state);
  const { referenceCode, externalConnectionType } = it.externalProductReference ?? {};
  // Recurly sets `expires_at` on a subscription that will renew too.
  const willEnd = state === 'canceled' || (state === 'active' && it.autoRenew === false);
  const isLiveSite = isSandbox === undefined ? (stored?.inApp?.isTestOnLiveSite ?? true) : !isSandbox;
  return {
    id: it.uuid,
    shortId: it.id,
    account: it.account.code,
    updatedAt: it.updatedAt,
    terms: {
      state,
      plan: null,
      quantity: it.quantity ?? 1,
      addOns: [],
      createdAt: it.createdAt,
      startsAt: it.activatedAt ?? it.createdAt,
      trialEndsAt: it.trialEndsAt,
      periodStartedAt: it.lastPurchased,
      periodEndsAt: it.expiresAt,
      canceledAt: it.canceledAt,
      // A subscription that was revoked has ended before the date that it was paid until.
      expiresAt: state === 'expired' ? earliest(it.expiresAt, it.updatedAt) : willEnd ? it.expiresAt : null,
      pausesAt: null,
      resumesAt: null,
      endCause: state === 'expired' ? endCauseOf(it, stored) : null,
      pendingChange: null,
      inApp: {
        store: appStores.find((store) => externalConnectionType?.toLowerCase().includes(store)) ?? null,
        product: referenceCode ?? null,
        inGracePeriod: it.inGracePeriod ?? false,
        isTestOnLiveSite: Boolean(it.test) && isLiveSite,
      },
    },
  };
}

/** Recurly gives no reason, so only the state before the end tells of a renewal that was never paid. */
function endCauseOf({ state, canceledAt }: z.infer<typeof subscriptionShape>, stored: Terms | undefined): EndCause {
  if (state !== 'expired') return 'other';
  if (stored?.state === 'past_due' || stored?.endCause === 'nonpayment') return 'nonpayment';
  return canceledAt ? 'canceled' : 'other';
}

/** The state is free text, so it is quoted only if it is a plain word. */
function unknownState(id: string, state: string): Failure {
  const quoted = /^\w{1,40}$/.test(state) ? `, "${state}"` : '';
  return new Failure('unreadable', `Recurly's ${KIND} ${id} has a state that billhook does not know${quoted}.`, {
    permanent: true,
  });
}

/** The plan of the product that lists the subscription's reference. */
export function planOf(
  { externalProductReference: own }: recurly.ExternalSubscription,
  products: recurly.ExternalProduct[],
): string | undefined {
  const isOwn = ({ referenceCode, externalConnectionType }: recurly.ExternalProductReferenceMini): boolean =>
    referenceCode === own?.referenceCode && externalConnectionType === own?.externalConnectionType;
  return (
    products.find(({ plan, externalProductReferences }) => plan?.code && externalProductReferences?.some(isOwn))?.plan
      ?.code ?? undefined
  );
}
