import { Failure } from '../../../runtime/failure.js';
import { findErased, readmitSubscription } from '../../../store/erased.js';
import { findSubscriptions } from '../../../store/subscriptions.js';
import { readerFor, type RecurlyDeps } from '../api/index.js';
import { hasAccount, isRunning, reduceOwner } from './reduce.js';

/** Finds the app-store subscription that a notification names, by its short id or, in XML, by its uuid. */
export async function findPurchase(
  deps: RecurlyDeps,
  type: string,
  name: string,
): Promise<{ account?: string; subscriptions: string[] }> {
  const [byShortId] = await findSubscriptions(deps.db, 'recurly', 'shortId', [name]);
  const known = byShortId ?? (await findSubscriptions(deps.db, 'recurly', 'id', [name]))[0];
  // A customer may have resubscribed under another account.
  if (known && !type.includes('resubscribed')) return { account: known.account, subscriptions: [known.id] };

  const read = await (await readerFor(deps, 'notification')).appStores.subscription(name);
  if (!read)
    throw new Failure('missing', `Recurly has no app-store subscription ${name}, or refuses this key App Management.`);
  if (!hasAccount(read.value)) return { subscriptions: [] };
  const { id, account } = reduceOwner(read.value);
  if (isRunning(read.value)) await readmitSubscription(deps, { provider: 'recurly', id }, read.at);
  // A purchase that has ended starts no new record for an erased account, even if the erasure does not list it.
  else if (!known && (await findErased(deps, 'recurly', { codes: [account] })).hasAccount(account))
    return { account, subscriptions: [] };
  return { account, subscriptions: [id] };
}
