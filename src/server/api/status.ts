import { readRecurlyStatus, type RecurlyStatus } from '../../providers/recurly/status.js';
import type { Sealer } from '../../runtime/seal.js';
import { readErasureStatus, type ErasureStatus } from '../../store/erasures.js';
import { readFeaturesStatus, type FeaturesStatus } from '../../store/features.js';
import type { Db } from '../../store/open.js';
import { whyUnwritable } from '../../store/rights.js';
import { readWorkStatus, type WorkStatus } from '../../store/status.js';

export interface ServiceStatus extends RecurlyStatus, WorkStatus {
  features: FeaturesStatus;
  erasures: ErasureStatus;
  storeProblem: string | null;
}

export async function readStatus(db: Db, sealer: Sealer): Promise<ServiceStatus> {
  return {
    ...(await readRecurlyStatus(db)),
    ...(await readWorkStatus(db)),
    features: await readFeaturesStatus(db),
    erasures: await readErasureStatus(db, sealer),
    storeProblem: await whyUnwritable(db),
  };
}
