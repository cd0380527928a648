/** The events that endpoints receive, for the OpenAPI document. */
import { z } from 'zod';
import { changeNames } from '../../billing/changes.js';
import type { SubscriptionChange } from '../../billing/events.js';
import { providerNames, providers } from '../../billing/model.js';
import { accessDocumentSchema, providerSchema, subscriptionSchema } from '../../store/shapes.js';

export interface EventShape {
  /** A type, or a pattern of types. */
  name: string;
  summary: string;
  body: z.ZodType;
}

const subscriptionChange: z.ZodType<SubscriptionChange> = z.object({
  provider: providerSchema,
  account: z.string(),
  subscription: subscriptionSchema,
  before: subscriptionSchema.nullable(),
  sequence: z.int(),
});

function shape(name: string, summary: string, type: z.ZodType, data: z.ZodType): EventShape {
  return { name, summary, body: z.object({ type, timestamp: z.iso.datetime(), data }) };
}

export const eventShapes = [
  shape(
    'access.changed',
    'What an account may use has changed. Apply it only if its `sequence` is higher than the last that you applied',
    z.literal('access.changed'),
    accessDocumentSchema,
  ),
  shape(
    'subscription.*',
    "A subscription's state has changed",
    z.enum(changeNames.map((change) => `subscription.${change}`)),
    subscriptionChange,
  ),
  shape(
    'account.erased',
    'billhook has erased the account. Erase what you keep of it',
    z.literal('account.erased'),
    accessDocumentSchema.pick({ provider: true, account: true, sequence: true }),
  ),
  shape(
    'endpoint.test',
    'An operator is testing the endpoint',
    z.literal('endpoint.test'),
    z.object({ endpoint: z.string() }),
  ),
  ...providers.map((provider) =>
    shape(
      `${provider}.*`,
      `A verified notification from ${providerNames[provider]}`,
      z.string().regex(new RegExp(`^${provider}\\.`)),
      z.looseObject({}),
    ),
  ),
];

export const eventHeaders = z.object({
  'webhook-id': z.string().describe('The same for each repeat of the event'),
  'webhook-timestamp': z.string().describe('When this attempt was signed, in seconds since 1970'),
  'webhook-signature': z.string().describe('As Standard Webhooks specifies'),
});
