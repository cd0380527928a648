/** Recurly's objects embed names, emails and addresses. Only the fields that the reduce functions pick leave an activity. */
import { z } from 'zod';
import type { EndCause, Terms } from '../../billing/model.js';
import { account, optionalTime, parse, time } from './shapes.js';

const addOnsShape = z
  .array(z.object({ addOn: z.object({ code: z.string() }), quantity: z.number().nullish() }))
  .transform((addOns) =>
    addOns
      .map(({ addOn, quantity }) => ({ code: addOn.code, quantity: quantity ?? 1 }))
      .sort((a, b) => a.code.localeCompare(b.code, 'en')),
  );

export const SUBSCRIPTION_STATES = ['future', 'active', 'canceled', 'paused', 'expired', 'failed'] as const;

const subscriptionShape = z.object({
  id: z.string(),
  uuid: z.string(),
  account,
  state: z.enum(SUBSCRIPTION_STATES),
  plan: z.object({ code: z.string() }),
  quantity: z.number(),
  addOns: addOnsShape.nullish(),
  autoRenew: z.boolean().nullish(),
  activeInvoiceId: z.string().nullish(),
  createdAt: time,
  updatedAt: time,
  activatedAt: optionalTime,
  trialEndsAt: optionalTime,
  currentPeriodStartedAt: optionalTime,
  currentPeriodEndsAt: optionalTime,
  currentTermEndsAt: optionalTime,
  canceledAt: optionalTime,
  expiresAt: optionalTime,
  pausedAt: optionalTime,
  resumeAt: optionalTime,
  expirationReason: z.string().nullish(),
  pendingChange: z
    .object({
      plan: z.object({ code: z.string().nullish() }).nullish(),
      quantity: z.number().nullish(),
      addOns: addOnsShape.nullish(),
      activateAt: optionalTime,
    })
    .nullish(),
});

export interface ReducedSubscription {
  id: string;
  shortId: string;
  account: string;
  /** The id of the account that its invoices go to. */
  payerId: string;
  latestInvoiceId: string | undefined;
  terms: Terms;
  updatedAt: string;
}

export function reduceSubscription(raw: object): ReducedSubscription {
  const it = parse(subscriptionShape, 'subscription', raw);
  return {
    id: it.uuid,
    shortId: it.id,
    account: it.account.code,
    payerId: (it.account.billTo === 'parent' ? it.account.parentAccountId : null) ?? it.account.id,
    latestInvoiceId: it.activeInvoiceId ?? undefined,
    updatedAt: it.updatedAt,
    terms: {
      state: it.state === 'failed' ? 'expired' : it.state,
      plan: it.plan.code,
      quantity: it.quantity,
      addOns: it.addOns ?? [],
      createdAt: it.createdAt,
      // A signup whose payment failed never started.
      startsAt: it.state === 'failed' ? null : it.activatedAt,
      trialEndsAt: it.trialEndsAt,
      periodStartedAt: it.currentPeriodStartedAt,
      periodEndsAt: it.currentPeriodEndsAt,
      canceledAt: it.canceledAt,
      expiresAt: it.expiresAt ?? (it.autoRenew === false ? it.currentTermEndsAt : null),
      // `pausedAt` is set as soon as a pause is scheduled, and the pause begins when the period ends.
      pausesAt: it.pausedAt && it.state === 'active' ? it.currentPeriodEndsAt : null,
      resumesAt: it.resumeAt,
      endCause: endCauseOf(it),
      pendingChange: it.pendingChange
        ? {
            plan: it.pendingChange.plan?.code ?? it.plan.code,
            quantity: it.pendingChange.quantity ?? it.quantity,
            at: it.pendingChange.activateAt,
            addOns: it.pendingChange.addOns ?? it.addOns ?? [],
          }
        : null,
    },
  };
}

/** The reason is free text, so it is only classified, and never kept. */
function endCauseOf({ state, expirationReason, canceledAt }: z.infer<typeof subscriptionShape>): EndCause | null {
  if (state === 'failed') return 'nonpayment';
  if (state !== 'expired') return null;
  if (!expirationReason) return canceledAt ? 'canceled' : 'other';
  if (/^non.?payment/i.test(expirationReason)) return 'nonpayment';
  return /cancel|account.closed/i.test(expirationReason) ? 'canceled' : 'other';
}
