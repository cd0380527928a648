import { eq, or } from 'drizzle-orm';
import { workflowIds } from '../../../workflows/messages.js';
import { providers } from '../../billing/model.js';
import { wakeEndpoints } from '../../delivery/wake.js';
import { isComplete } from '../../providers/index.js';
import type { Backend } from '../../server/backends.js';
import { changeAccounts } from '../../store/account-transaction.js';
import { dropSubscriptions } from '../../store/drop-subscriptions.js';
import {
  accounts,
  HAS_CUSTOM_FEATURES,
  HAS_OVERRIDE,
  idempotencyKeys,
  invoices,
  subscriptions,
  timeline,
} from '../../store/schema.js';
import { pagesOfSubscriptions } from '../../store/subscriptions.js';
import { terminate } from '../../temporal/start.js';

/** Accounts lose their access through the usual transaction, so endpoints hear of it and `sequence` goes on rising. */
export async function forgetCustomers(backend: Backend): Promise<void> {
  const { db, client, sealer } = backend;
  const deps = {
    ...backend,
    policy: { graceMs: null, marginMs: 0 },
    isComplete,
    wakeEndpoints: () => wakeEndpoints(backend),
  };
  const reason = 'The simulation was reset';

  for (const provider of providers) {
    for await (const page of pagesOfSubscriptions(db, eq(subscriptions.provider, provider))) {
      await Promise.all(page.map((ref) => terminate(client, workflowIds.subscription(ref), reason)));
      await dropSubscriptions(deps, provider, page);
    }
  }
  for (const { provider, code } of await db.select().from(accounts).where(or(HAS_OVERRIDE, HAS_CUSTOM_FEATURES))) {
    await terminate(client, workflowIds.override(sealer.toAccountRef(provider, code)), reason);
    const changes = new Map([[code, { override: null, customFeatures: [] }]]);
    await changeAccounts(deps, provider, [code], () => ({ changes }));
  }
  await db.delete(timeline);
  await db.delete(idempotencyKeys);
  await db.delete(invoices);
}
