import { z } from 'zod';
import { createCatalog, impactOf } from '../../../billing/features.js';
import {
  countHoldings,
  currentCatalog,
  featuresStatusSchema,
  readFeaturesFile,
  saveFeaturesFile,
  unlistedPlans,
} from '../../../store/features.js';
import { startApplyingFeatures } from '../../../jobs/apply-features.js';
import { featuresFile } from '../features-file.js';
import { Problem } from '../problem.js';
import { flag } from '../requests.js';
import { route, type RouteDeps } from '../route.js';

const featuresReportSchema = z.object({
  applied: z.boolean(),
  accounts: z.int().describe('How many accounts it changes'),
  changes: z
    .array(z.object({ feature: z.string(), gain: z.int(), lose: z.int() }))
    .describe('How many accounts get more of each feature, and how many less'),
  unlistedPlans: featuresStatusSchema.shape.unlistedPlans,
});

export function featureRoutes({ db, client, throughTemporal }: RouteDeps) {
  return [
    route({
      name: 'getFeatures',
      method: 'get',
      path: '/features',
      summary: 'The features file',
      least: 'reader',
      reply: featuresFile,
      handle: async () => (await readFeaturesFile(db)).file,
    }),
    route({
      name: 'applyFeatures',
      method: 'put',
      path: '/features',
      summary: 'Replace the features file. Reads show it at once, and the events follow in the background',
      query: z.strictObject({
        dryRun: flag.describe('Report what would change, and change nothing'),
        force: flag.describe('Apply it even if it leaves out a plan that accounts hold'),
      }),
      body: featuresFile,
      reply: featuresReportSchema,
      async handle({ query: { dryRun = false, force }, body }) {
        const catalog = createCatalog(body);
        const unlisted = await unlistedPlans(db, catalog);
        if (unlisted.length > 0 && !force && !dryRun) {
          const cure = 'List each under `plans`, with {} if it has no features, or force it. Nothing was changed.';
          throw new Problem(
            409,
            'unlisted_plans',
            `Accounts hold plans that the file leaves out: ${unlisted.join(', ')}. ${cure}`,
          );
        }
        const impact = await impactOf(await currentCatalog(db), catalog, countHoldings(db));
        if (!dryRun) {
          await saveFeaturesFile(db, body);
          // The file is in force already. If Temporal fails here, the next reconcile starts the job.
          await throughTemporal(() => startApplyingFeatures(db, client)).catch(() => undefined);
        }
        return { applied: !dryRun, ...impact, unlistedPlans: unlisted };
      },
    }),
  ];
}
