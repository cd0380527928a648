import { and, eq, sql } from 'drizzle-orm';
import { subscriptions } from '../../store/schema.js';
import { pagesOfSubscriptions } from '../../store/subscriptions.js';
import { commitAndStartWorkflows } from '../../sync/commit.js';
import type { Deps } from '../../sync/deps.js';
import { inBackground } from '../../sync/resumable.js';
import type { RebatePaySettings } from './settings.js';
import { foldSubscription, ifNoCustomer } from './snapshot.js';

/** 0.1.0 stored no cause, and no notification will come to fold an ended subscription again. */
export async function addEndCauses(settings: RebatePaySettings, deps: Deps): Promise<void> {
  const { provider, status, subscription } = subscriptions;
  const lacking = and(eq(provider, 'rebatepay'), eq(status, 'expired'), sql`${subscription} ->> 'endCause' is null`);
  for await (const page of pagesOfSubscriptions(deps.db, lacking)) {
    await inBackground(page, async ({ id }) =>
      commitAndStartWorkflows(deps, await foldSubscription(settings, deps, id).catch(ifNoCustomer), 'reconcile'),
    );
  }
}
