import { z } from 'zod';
import { httpUrl, list, needs, secret } from '../../runtime/setting-values.js';
import { fieldSettings } from './assumptions.js';

export const rebatePaySettings = {
  REBATEPAY_WEBHOOK_SECRET: list.default([]).register(secret),
  REBATEPAY_API_KEY: z.string().optional().register(secret).register(needs, { also: 'REBATEPAY_API_URL' }),
  REBATEPAY_API_URL: httpUrl.optional(),
  ...fieldSettings,
};

export type RebatePaySettings = z.infer<z.ZodObject<typeof rebatePaySettings>>;
