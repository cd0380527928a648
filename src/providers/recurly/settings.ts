import { z } from 'zod';
import { DAY, SECOND } from '../../billing/time.js';
import { duration, flag, httpUrl, list, needs, secret } from '../../runtime/setting-values.js';
import { isAddressRule } from '../verify/addresses.js';
import { withSenders } from './webhook/senders.js';

const SHARE_ERROR = 'must be a fraction above 0 and at most 1, such as 0.5';

export const recurlySettings = {
  RECURLY_WEBHOOK_SECRET: list.default([]).register(secret),
  RECURLY_WEBHOOK_USER: z
    .string()
    .regex(/^[^:]+$/, 'cannot contain a colon')
    .optional()
    .register(secret)
    .register(needs, { also: 'RECURLY_WEBHOOK_PASSWORD' }),
  RECURLY_WEBHOOK_PASSWORD: z.string().optional().register(secret).register(needs, { also: 'RECURLY_WEBHOOK_USER' }),
  RECURLY_ALLOWED_IPS: list
    .refine(
      (rules) => withSenders(rules).every(isAddressRule),
      'must be us, eu, addresses or CIDRs, with commas between',
    )
    .default([]),
  RECURLY_ALLOW_XML: flag.default(false),
  RECURLY_SIGNATURE_TOLERANCE: duration(SECOND, 30 * DAY, 'from 1s to 30d').prefault('5m'),
  RECURLY_API_KEY: z.string().optional().register(secret),
  RECURLY_STOP_FOLLOWING: flag.default(false),
  RECURLY_REGION: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['us', 'eu'], 'must be us or eu'))
    .default('us'),
  RECURLY_API_URL: httpUrl.optional(),
  RECURLY_API_SHARE: z
    .string()
    .transform(Number)
    .pipe(z.number(SHARE_ERROR).gt(0, SHARE_ERROR).max(1, SHARE_ERROR))
    .default(0.5),
};

export type RecurlySettings = z.infer<z.ZodObject<typeof recurlySettings>> & { BILLHOOK_TRUSTED_PROXIES: string[] };

export interface RecurlyAccess {
  apiKey: string;
  region: 'us' | 'eu';
  /** Replaces the region's host: a simulator, or a proxy. */
  url?: string;
}

export function recurlyAccess(settings: RecurlySettings): RecurlyAccess | undefined {
  const { RECURLY_API_KEY: apiKey, RECURLY_REGION: region, RECURLY_API_URL: url } = settings;
  return apiKey ? { apiKey, region, url } : undefined;
}
