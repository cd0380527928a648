import { z } from 'zod';
import { defaultFields } from '../providers/rebatepay/assumptions.js';
import { DAY, HOUR, MINUTE, SECOND } from '../billing/time.js';
import { isAddressRule } from '../webhook/addresses.js';
import { duration, encryptionKey, fileContents, flag, httpUrl, list, port, token } from '../setting-values.js';

const addresses = list.refine(
  (rules) => rules.every(isAddressRule),
  'must be us, eu, addresses or CIDRs, with commas between',
);
const field = z.string().regex(/^[^.\s]+(\.[^.\s]+)*$/, 'must be a dotted path into the body, such as data.object.id');
const SHARE_ERROR = 'must be a fraction above 0 and at most 1, such as 0.5';

/** Every setting, with its default. `.env.example` explains each, and a test keeps the two in step. */
export const settingsSchema = z.object({
  RECURLY_WEBHOOK_SECRET: list.default([]),
  RECURLY_WEBHOOK_USER: z
    .string()
    .regex(/^[^:]+$/, 'cannot contain a colon')
    .optional(),
  RECURLY_WEBHOOK_PASSWORD: z.string().optional(),
  RECURLY_ALLOWED_IPS: addresses.default([]),
  RECURLY_ALLOW_XML: flag.default(false),
  RECURLY_SIGNATURE_TOLERANCE: duration(SECOND, 30 * DAY, 'from 1s to 30d').prefault('5m'),
  RECURLY_API_KEY: z.string().optional(),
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

  REBATEPAY_WEBHOOK_SECRET: list.default([]),
  REBATEPAY_API_KEY: z.string().optional(),
  REBATEPAY_API_URL: httpUrl.optional(),
  REBATEPAY_FIELD_ID: field.default(defaultFields.id),
  REBATEPAY_FIELD_TYPE: field.default(defaultFields.type),
  REBATEPAY_FIELD_TIME: field.default(defaultFields.time),
  REBATEPAY_FIELD_SUBSCRIPTION: field.default(defaultFields.subscription),
  REBATEPAY_FIELD_CUSTOMER: field.default(defaultFields.customer),
  REBATEPAY_FIELD_PLAN: field.default(defaultFields.plan),
  REBATEPAY_FIELD_AMOUNT: field.default(defaultFields.amount),
  REBATEPAY_FIELD_CURRENCY: field.default(defaultFields.currency),

  PORT: port.default(3000),
  BILLHOOK_TRUSTED_PROXIES: addresses.default([]),
  BILLHOOK_API_PORT: port.default(3001),
  BILLHOOK_API_HOST: z.string().default('127.0.0.1'),
  BILLHOOK_API_URL: httpUrl.optional(),
  BILLHOOK_METRICS_PORT: port.optional(),
  BILLHOOK_API_TOKEN: token.optional(),
  BILLHOOK_READ_TOKEN: token.optional(),
  BILLHOOK_ENCRYPTION_KEY: encryptionKey.optional(),
  BILLHOOK_DATA_DIR: z.string().default('.billhook'),
  BILLHOOK_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent'))
    .default('info'),
  BILLHOOK_GRACE: duration(0, 365 * DAY, 'up to 365d').optional(),
  BILLHOOK_RECONCILE_EVERY: duration(SECOND, DAY, 'from 1s to 1d').prefault('15m'),
  BILLHOOK_TIMER_MARGIN: duration(100, 5 * MINUTE, 'from 100ms to 5m').prefault('2m'),
  BILLHOOK_DELIVERY_BACKOFF: duration(1, HOUR, 'from 1ms to 1h').prefault('5s'),

  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a postgres:// URL')
    .refine((url) => URL.canParse(url), 'is not a URL: percent-encode its password')
    .optional(),
  DATABASE_PASSWORD_FILE: fileContents.optional(),

  TEMPORAL_ADDRESS: z
    .string()
    .regex(/^[^/\s]+$/, 'must be host:port, with no scheme')
    .optional(),
  TEMPORAL_NAMESPACE: z.string().default('billhook'),
  TEMPORAL_API_KEY: z.string().optional(),
  TEMPORAL_TLS: flag.optional(),
  TEMPORAL_TLS_CLIENT_CERT_PATH: fileContents.optional(),
  TEMPORAL_TLS_CLIENT_KEY_PATH: fileContents.optional(),
  TEMPORAL_TLS_SERVER_CA_CERT_PATH: fileContents.optional(),
  TEMPORAL_TLS_SERVER_NAME: z.string().optional(),
  TEMPORAL_UI_URL: httpUrl.optional(),
  TEMPORAL_CLI: z.string().optional(),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SettingName = keyof Settings;
