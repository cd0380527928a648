import { z } from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '../../billing/time.js';
import { providerSettings } from '../../providers/index.js';
import {
  duration,
  encryptionKeys,
  fileContents,
  flag,
  httpUrl,
  list,
  needs,
  port,
  secret,
  tokens,
} from '../../runtime/setting-values.js';
import { isAddressRule } from '../../providers/verify/addresses.js';
import { openIdSettings } from './openid.js';

/** Every setting, with its default. `.env.example` and the manual explain each, and tests keep them in step. */
export const settingsSchema = z.object({
  ...providerSettings,

  PORT: port.default(3000),
  BILLHOOK_TRUSTED_PROXIES: list
    .refine((rules) => rules.every(isAddressRule), 'must be addresses or CIDRs, with commas between')
    .default([]),
  BILLHOOK_API_PORT: port.default(3001),
  BILLHOOK_API_HOST: z.string().default('127.0.0.1'),
  BILLHOOK_API_URL: httpUrl.optional(),
  BILLHOOK_METRICS_PORT: port.optional(),
  BILLHOOK_SHUTDOWN_DELAY: duration(0, 5 * MINUTE, 'up to 5m').prefault('5s'),
  BILLHOOK_API_TOKEN: tokens.optional().register(secret),
  BILLHOOK_SUPPORT_TOKEN: tokens.optional().register(secret),
  BILLHOOK_READ_TOKEN: tokens.optional().register(secret),
  BILLHOOK_APP_TOKEN: tokens.optional().register(secret),
  ...openIdSettings,
  BILLHOOK_ENCRYPTION_KEY: encryptionKeys.optional().register(secret),
  BILLHOOK_DATA_DIR: z.string().default('.billhook'),
  BILLHOOK_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent'))
    .default('info'),
  BILLHOOK_PLAIN_ACCOUNT_CODES: flag.default(false),
  BILLHOOK_GRACE: duration(0, 365 * DAY, 'up to 365d').optional(),
  BILLHOOK_RECONCILE_EVERY: duration(SECOND, DAY, 'from 1s to 1d').prefault('15m'),
  BILLHOOK_TIMER_MARGIN: duration(100, 5 * MINUTE, 'from 100ms to 5m').prefault('2m'),
  BILLHOOK_DELIVERY_BACKOFF: duration(1, HOUR, 'from 1ms to 1h').prefault('5s'),

  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a postgres:// URL')
    .refine((url) => URL.canParse(url), 'is not a URL: percent-encode its password')
    .optional()
    .register(secret),
  DATABASE_PASSWORD: z.string().optional().register(secret),

  TEMPORAL_ADDRESS: z
    .string()
    .regex(/^[^/\s]+$/, 'must be host:port, with no scheme')
    .optional(),
  TEMPORAL_NAMESPACE: z.string().default('billhook'),
  TEMPORAL_API_KEY: z.string().optional().register(secret),
  TEMPORAL_TLS: flag.optional(),
  TEMPORAL_TLS_CLIENT_CERT_PATH: fileContents.optional().register(needs, { also: 'TEMPORAL_TLS_CLIENT_KEY_PATH' }),
  TEMPORAL_TLS_CLIENT_KEY_PATH: fileContents.optional().register(needs, { also: 'TEMPORAL_TLS_CLIENT_CERT_PATH' }),
  TEMPORAL_TLS_SERVER_CA_CERT_PATH: fileContents.optional(),
  TEMPORAL_TLS_SERVER_NAME: z.string().optional(),
  TEMPORAL_UI_URL: httpUrl.optional(),
  TEMPORAL_CLI: z.string().optional(),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SettingName = keyof Settings;
