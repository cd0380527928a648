/**
 * Schemas that several of the API's replies share. Every other reply's schema is beside the query or the route that
 * fills it. The OpenAPI document shows them all.
 */
import { z } from 'zod';
import { appStores, endCauses, providers, statuses } from '../billing/model.js';

export const time = z.iso.datetime();
export const providerSchema = z.enum(providers);
export const maybeText = z.string().nullable();
const addOns = z.array(z.object({ code: z.string(), quantity: z.int() }));

// src/billing imports no library, so it declares its own types for the next two. The compiler checks them at each route.
export const subscriptionSchema = z.object({
  id: z.string(),
  status: z.enum(statuses),
  access: z.boolean(),
  reason: z.string(),
  plan: maybeText,
  quantity: z.int(),
  addOns,
  periodEndsAt: time.nullable(),
  accessEndsAt: time
    .nullable()
    .describe('Set when an end is scheduled. Access ends only once the provider confirms it'),
  confirmed: z.boolean().describe('False where the state is folded from notifications rather than fetched'),
  checkedAt: time,
  trialEndsAt: time.nullable().describe('It stays after the trial'),
  canceledAt: time.nullable(),
  endedAt: time.nullable(),
  endCause: z.enum(endCauses).nullable(),
  unpaid: z
    .object({
      invoice: z.string(),
      amount: z.number(),
      currency: z.string(),
      dueAt: time,
      payer: maybeText.describe('The code of the account that was invoiced, if that is another, such as a parent'),
    })
    .nullable()
    .describe('The oldest unpaid invoice, and what is left to pay of it'),
  pendingChange: z
    .object({ plan: maybeText, quantity: z.int(), at: time.nullable(), addOns })
    .nullable()
    .describe('The plan, quantity and add-ons that it will have at a later date'),
  appStore: z.enum(appStores).nullable().describe('The store that bills it, if it was bought in an app'),
});

const featureValue = z.union([z.number(), z.literal(true)]);

export const accessDocumentSchema = z.object({
  provider: providerSchema,
  account: z.string(),
  known: z.boolean(),
  complete: z.boolean().describe('False during the import, where the account has access but a plan may be missing'),
  access: z.boolean(),
  plans: z.array(z.string()).describe('Only those that give access'),
  seats: z.int().describe('The quantities of those plans, summed'),
  addOns,
  features: z.record(z.string(), featureValue).describe('A number is a limit, and true is on with no limit'),
  override: z
    .object({
      access: z.boolean(),
      plan: maybeText,
      quantity: z.int().nullable(),
      addOns,
      subscriptions: z
        .array(z.string())
        .describe(
          'The ids of those that a grant with no plan gives back. `plan`, `quantity` and `addOns` describe the first',
        ),
      until: time.nullable(),
      actor: z.string(),
      reason: z.string(),
      bySupport: z.literal(true).optional().describe('Made with the support token'),
    })
    .nullable(),
  customFeatures: z
    .array(
      z.object({
        name: z.string(),
        value: featureValue,
        until: time.nullable(),
        actor: z.string(),
        reason: z.string(),
      }),
    )
    .describe("The account's own values of features. They are in `features` only while it has access"),
  sequence: z.int(),
  subscriptions: z.array(subscriptionSchema),
});

export const attemptSchema = z.object({
  at: time,
  status: z.int().nullable(),
  error: maybeText,
  result: z.string().optional().describe("What a workflow's attempt did"),
});
export type Attempt = z.infer<typeof attemptSchema>;

/** A workflow of the user's, as an endpoint. */
export const workflowTargetSchema = z.object({
  type: z.string(),
  taskQueue: z.string(),
  namespace: z.string(),
  per: z.enum(['account', 'event']).default('account').describe('Whether each account has a run, or each event'),
});
export type WorkflowTarget = z.input<typeof workflowTargetSchema>;
