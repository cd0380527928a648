import { z } from 'zod';
import { MINUTE } from '../../../billing/time.js';

export const MAX_REQUESTS = 100;
/** Long enough for `MAX_REQUESTS` at half of a sandbox's rate limit, and shorter than Node waits for a response. */
export const TIME_LIMIT = 4 * MINUTE;

const ids = z.array(z.string()).optional().describe('Only with `details`. At most 20');

export const siteReportSchema = z.object({
  ok: z.boolean().describe('False if a check is broken'),
  requests: z.int(),
  sample: z.object({
    subscriptions: z.int(),
    appStoreSubscriptions: z.int(),
    invoices: z.int(),
    accounts: z.int(),
    notifications: z.int(),
  }),
  notes: z.array(z.string()),
  checks: z.array(
    z.object({
      id: z.string(),
      group: z.enum(['answers', 'web', 'app_stores']),
      claim: z.string(),
      outcome: z.enum(['confirmed', 'broken', 'not_seen', 'cannot_be_checked']),
      right: z.int(),
      wrong: z.int(),
      undecided: z.int(),
      detail: z.string().nullable().describe('What a broken check means for access, or why a check is not confirmed'),
      ids,
    }),
  ),
  unknownValues: z.array(z.object({ what: z.string(), count: z.int(), ids })),
  guesses: z.array(z.object({ what: z.string(), count: z.int(), ids })),
});

export type SiteReport = z.infer<typeof siteReportSchema>;
