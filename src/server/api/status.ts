import { z } from 'zod';
import { readRecurlyStatus, recurlyStatusSchema } from '../../providers/recurly/status.js';
import type { Sealer } from '../../runtime/seal.js';
import { readErasureStatus, erasureStatusSchema } from '../../store/erasures.js';
import { readFeaturesStatus, featuresStatusSchema } from '../../store/features.js';
import type { Db } from '../../store/open.js';
import { whyUnwritable } from '../../store/rights.js';
import { maybeText } from '../../store/shapes.js';
import { readWorkStatus, workStatusSchema } from '../../store/status.js';

export const statusSchema = z.object({
  ...recurlyStatusSchema.shape,
  ...workStatusSchema.shape,
  features: featuresStatusSchema,
  erasures: erasureStatusSchema,
  storeProblem: maybeText.describe('Why the store refuses writes, if it does. Answers are then the last known'),
  simulating: z.boolean().describe('Whether it runs against a simulated Recurly'),
});
export type ServiceStatus = Omit<z.infer<typeof statusSchema>, 'simulating'>;

export async function readStatus(db: Db, sealer: Sealer): Promise<ServiceStatus> {
  return {
    ...(await readRecurlyStatus(db)),
    ...(await readWorkStatus(db)),
    features: await readFeaturesStatus(db),
    erasures: await readErasureStatus(db, sealer),
    storeProblem: await whyUnwritable(db),
  };
}
