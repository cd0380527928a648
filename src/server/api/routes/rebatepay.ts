import { z } from 'zod';
import { planImport } from '../../../providers/rebatepay/import.js';
import {
  importedRowSchema,
  importOutcomeSchema,
  ROWS_IN_A_REQUEST,
} from '../../../providers/rebatepay/imported-row.js';
import { startRouting } from '../../../temporal/start.js';
import { flag } from '../requests.js';
import { route, type RouteDeps } from '../route.js';

const rows = z
  .array(importedRowSchema)
  .max(ROWS_IN_A_REQUEST)
  .refine((all) => new Set(all.map((row) => row.subscription)).size === all.length, 'must name each subscription once');

export function rebatePayRoutes({ db, client, sealer, settings, answers, throughTemporal }: RouteDeps) {
  return [
    route({
      name: 'importRebatePay',
      method: 'post',
      path: '/rebatepay/import',
      summary: "Import ReBate Pay's subscriptions from before the installation. They take effect in the background",
      query: z.strictObject({
        dryRun: flag.describe('Change nothing. Once a row has taken effect, its outcome is `unchanged`'),
      }),
      body: z.strictObject({ rows }),
      status: 202,
      reply: z.object({ rows: z.array(z.object({ subscription: z.string(), outcome: importOutcomeSchema })) }),
      async handle({ query: { dryRun }, body }) {
        // Until the recovery from a restore is over, the store may lack notifications and erasures.
        await answers.checkProvider('rebatepay');
        const planned = await planImport(settings, { db, sealer }, body.rows);
        const due = dryRun ? [] : planned.flatMap(({ notification }) => notification ?? []);
        // One at a time, because a burst of starts would make a small Temporal server keep webhooks waiting.
        for (const notification of due) await throughTemporal(() => startRouting(client, notification));
        return { rows: planned.map(({ subscription, outcome }) => ({ subscription, outcome })) };
      },
    }),
  ];
}
