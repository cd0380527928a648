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
  /** The body's `type`, where `name` is a pattern. */
  types?: z.ZodType;
  data: z.ZodType;
}

const subscriptionChange: z.ZodType<SubscriptionChange> = z.object({
  provider: providerSchema,
  account: z.string(),
  subscription: subscriptionSchema,
  before: subscriptionSchema.nullable(),
  sequence: z.int(),
});

export const eventShapes: EventShape[] = [
  {
    name: 'access.changed',
    summary:
      'What an account may use has changed. Apply it only if its `sequence` is higher than the last that you applied',
    data: accessDocumentSchema,
  },
  {
    name: 'subscription.*',
    summary: "A subscription's state has changed",
    types: z.enum(changeNames.map((change) => `subscription.${change}`)),
    data: subscriptionChange,
  },
  {
    name: 'account.erased',
    summary: 'billhook has erased the account. Erase what you keep of it',
    data: accessDocumentSchema.pick({ provider: true, account: true, sequence: true }),
  },
  { name: 'endpoint.test', summary: 'An operator is testing the endpoint', data: z.object({ endpoint: z.string() }) },
  ...providers.map((provider) => ({
    name: `${provider}.*`,
    summary: `A verified notification from ${providerNames[provider]}`,
    types: z.string().regex(new RegExp(`^${provider}\\.`)),
    data: z.looseObject({}),
  })),
];

export const eventHeaders = z.object({
  'webhook-id': z.string().describe('The same for each repeat of the event'),
  'webhook-timestamp': z.string().describe('When this attempt was signed, in seconds since 1970'),
  'webhook-signature': z.string().describe('As Standard Webhooks specifies'),
});
