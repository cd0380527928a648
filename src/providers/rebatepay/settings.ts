import { z } from 'zod';
import { httpUrl, list, needs } from '../../runtime/setting-values.js';
import { fieldSettings } from './assumptions.js';

export const rebatePaySettings = {
  REBATEPAY_WEBHOOK_SECRET: list.default([]),
  REBATEPAY_API_KEY: z.string().optional().register(needs, { also: 'REBATEPAY_API_URL' }),
  REBATEPAY_API_URL: httpUrl.optional(),
  ...fieldSettings,
};

export type RebatePaySettings = z.infer<z.ZodObject<typeof rebatePaySettings>>;
