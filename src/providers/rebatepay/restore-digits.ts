import { and, eq, or, sql } from 'drizzle-orm';
import { startDeliveries } from '../../delivery/start.js';
import { dropSubscriptions } from '../../store/drop-subscriptions.js';
import { notificationsOf } from '../../store/notifications.js';
import { subscriptions } from '../../store/schema.js';
import { pagesOfSubscriptions, type StoredSubscription } from '../../store/subscriptions.js';
import { commitAndStartWorkflows } from '../../sync/commit.js';
import type { Deps } from '../../sync/deps.js';
import { inBackground } from '../../sync/resumable.js';
import { signalSubscription } from '../../temporal/start.js';
import { readField } from './assumptions.js';
import { openBody } from './notification.js';
import { rounded } from './rounded-ids.js';
import type { RebatePaySettings } from './settings.js';
import { foldSubscription, ifNoCustomer } from './snapshot.js';

/** Written so that PostgreSQL reads it the same. */
const LARGE_NUMBER = /^[1-9][0-9]{15,}$|^[0-9.]+e[+][0-9]+$/;

/** Folds again what is stored with a rounded subscription, customer or price. */
export async function restoreDigits(settings: RebatePaySettings, deps: Deps): Promise<void> {
  const { provider, id, account, plan } = subscriptions;
  const isLarge = or(...[id, account, plan].map((column) => sql`${column} ~ ${LARGE_NUMBER.source}`));
  for await (const page of pagesOfSubscriptions(deps.db, and(eq(provider, 'rebatepay'), isLarge))) {
    await inBackground(page.filter(mayBeRounded), (stored) => foldAgain(settings, deps, stored));
  }
}

function mayBeRounded({ id, account, plan }: StoredSubscription): boolean {
  return [id, account, plan ?? ''].some(
    (value) => LARGE_NUMBER.test(value) && !Number.isSafeInteger(Number(value)) && rounded(value) === value,
  );
}

/** A rounded subscription may stand for several, and would never hear of their end. */
async function foldAgain(settings: RebatePaySettings, deps: Deps, stored: StoredSubscription): Promise<void> {
  const { provider, id, account, plan } = stored;
  const named = (await notificationsOf(deps.db, stored)).map((notification) => {
    const exact = readField(openBody(deps.sealer, notification), settings.REBATEPAY_FIELD_SUBSCRIPTION);
    return exact && rounded(exact) === id ? exact : id;
  });
  for (const each of new Set(named)) {
    const changed = (await foldSubscription(settings, deps, each).catch(ifNoCustomer)).filter(
      (found) => each !== id || found.account !== account || found.snapshot.terms.plan !== plan,
    );
    await commitAndStartWorkflows(deps, changed, 'reconcile');
  }
  if (named.length === 0 || named.includes(id)) return;

  // Last, so that the payer is never without access, and a retry finds it again.
  await startDeliveries(deps, await dropSubscriptions(deps, provider, [stored]));
  await signalSubscription(deps.client, { provider, id }, 'refresh', { finding: 'changed' });
}
