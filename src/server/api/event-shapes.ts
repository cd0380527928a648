/** The events that endpoints receive, for the OpenAPI document. */
import { z } from 'zod';
import { changeNames } from '../../billing/changes.js';
import type { SubscriptionChange } from '../../billing/events.js';
import { providerNames, providers } from '../../billing/model.js';
import { accessDocument, subscription } from './replies.js';

export interface EventShape {
  /** A type, or a pattern of types. */
  name: string;
  summary: string;
  body: z.ZodType;
}

const subscriptionChange: z.ZodType<SubscriptionChange> = z.object({
  provider: z.enum(providers),
  account: z.string(),
  subscription,
  before: subscription.nullable(),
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
    accessDocument,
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
    accessDocument.pick({ provider: true, account: true, sequence: true }),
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
