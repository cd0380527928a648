import { providers } from '../../billing/model.js';
import { pagesOfCodes } from '../../store/account-rows.js';
import { findErased } from '../../store/erased.js';
import { requestErasure } from '../../store/erasures.js';
import { erasures } from '../../store/schema.js';
import { startJob } from '../../temporal/jobs.js';
import { erase } from '../erase.js';
import type { JobDeps } from '../job.js';

/** 0.2.0 could write a notification about an account while the account was being erased. */
export async function eraseLeftovers(deps: JobDeps): Promise<undefined> {
  if ((await deps.db.$count(erasures)) === 0) return;
  for await (const codes of pagesOfCodes(deps.db)) {
    for (const provider of providers) {
      const { hasAccount } = await findErased(deps, provider, { codes });
      for (const code of codes.filter(hasAccount))
        await startJob(deps.client, erase, (await requestErasure(deps, { provider, code }, 'late')).id);
    }
  }
}
