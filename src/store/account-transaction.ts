/** The one transaction that changes an account: its state, timeline, events and deliveries are written together. */
import { accessDocument, entitlementOf, hasLapsed, nextSequence } from '../billing/access.js';
import type { Override, Policy } from '../billing/model.js';
import type { Sealer } from '../seal.js';
import { lockAccount, updateAccount, type AccountKey, type LockedAccount } from './accounts.js';
import { publish } from './events.js';
import type { Db } from './open.js';
import { subscriptionsOf } from './subscriptions.js';
import { append } from './timeline.js';

export interface StoreDeps {
  db: Db;
  sealer: Sealer;
  policy: Policy;
}

export interface AccountChange {
  /** The `subscription.*` events of this transaction. They share its sequence. */
  changes?: { type: string; data: object }[];
  /**
   * When to send `access.changed`. `if_known`: for what predates billhook, which is news only to a receiver that has
   * been told of this account before. `if_denied`: also where no access becomes no access, since a receiver may have
   * learned of the access from elsewhere.
   */
  announce?: 'if_known' | 'if_changed' | 'if_denied' | 'always';
  /** Replaces the account's. */
  override?: Override | null;
  /** The codes of accounts that have lost a subscription to this one. */
  movedFrom?: string[];
}

/** Locks the account, makes the change and recomputes its access. The caller starts the deliveries that it returns. */
export function changeAccount<Change extends AccountChange>(
  { db, sealer }: StoreDeps,
  key: AccountKey,
  makeChange: (tx: Db, account: LockedAccount) => Change | Promise<Change>,
): Promise<Change & { pendingDeliveries: string[] }> {
  return db.transaction(async (tx) => {
    const account = await lockAccount(tx, key);
    const change = await makeChange(tx, account);
    const { override = account.override, movedFrom } = change;
    const pendingDeliveries = await recomputeAccess(tx, sealer, { ...account, override }, change);
    for (const code of new Set(movedFrom))
      pendingDeliveries.push(...(await recomputeAccess(tx, sealer, await lockAccount(tx, { ...key, code }), {})));
    return { ...change, pendingDeliveries };
  });
}

async function recomputeAccess(
  tx: Db,
  sealer: Sealer,
  account: LockedAccount,
  { changes = [], announce = 'if_changed' }: AccountChange,
): Promise<string[]> {
  const { provider, code, now } = account;
  const sequence = nextSequence(account.sequence, now);
  const subscriptions = (await subscriptionsOf(tx, account)).map(({ subscription }) => subscription);
  const document = accessDocument(provider, code, { override: account.override, sequence, subscriptions }, now);

  if (account.override && hasLapsed(account.override, now)) {
    const { access, until } = account.override;
    const summary = `The ${access ? 'grant' : 'block'} ran out`;
    const entry = {
      type: 'override.lapsed',
      summary,
      cause: 'timer',
      before: { access },
      after: { access: document.access },
    };
    await append(tx, [{ provider, account: code, at: new Date(until ?? now), ...entry }]);
  }

  const entitlement = entitlementOf(document);
  const changed = entitlement !== account.entitlement;
  const announces = {
    if_known: changed && account.announced,
    if_changed: changed,
    if_denied: changed || !document.access,
    always: true,
  }[announce];

  const { override } = document;
  const overrideUntil = override?.until ? new Date(override.until) : null;
  const announced = account.announced || announces;
  await updateAccount(tx, account, { override, overrideUntil, sequence, entitlement, announced });

  const events = changes.map(({ type, data }) => ({ type, data: JSON.stringify({ ...data, sequence }) }));
  if (announces) events.push({ type: 'access.changed', data: JSON.stringify(document) });
  return publish(tx, sealer, now, { provider, account: code }, events);
}
