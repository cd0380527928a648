/** The last step of every transaction that touches an account: work out what it may use, and say so if that changed. */
import type { Deps } from '../sync/deps.js';
import { accessDocument, entitlementOf, hasLapsed, nextSequence } from '../billing/access.js';
import { updateAccount, type LockedAccount } from './accounts.js';
import { publish, type NewEvent } from './events.js';
import type { Db } from './open.js';
import { subscriptionsOf } from './subscriptions.js';
import { append } from './timeline.js';

export interface Announcement {
  /** The `subscription.*` events of this transaction. They share its sequence. */
  changes?: { type: string; data: object }[];
  /**
   * When to send `access.changed`. `if_known`: for what predates billhook, which is news only to a receiver that has
   * been told of this account before. `if_denied`: also where no access becomes no access, since a receiver may have
   * learned of the access from elsewhere.
   */
  announce?: 'if_known' | 'if_changed' | 'if_denied' | 'always';
}

export async function recomputeAccess(
  tx: Db,
  { sealer }: Deps,
  account: LockedAccount,
  { changes = [], announce = 'if_changed' }: Announcement = {},
): Promise<void> {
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

  const events = [
    ...changes.map(({ type, data }) => ({ type, data: { ...data, sequence } })),
    ...(announces ? [{ type: 'access.changed', data: document }] : []),
  ];
  await publish(
    tx,
    sealer,
    now,
    events.map(({ type, data }): NewEvent => ({ type, provider, account: code, data: JSON.stringify(data) })),
  );

  const { override } = document;
  const overrideUntil = override?.until ? new Date(override.until) : null;
  await updateAccount(tx, account, {
    override,
    overrideUntil,
    sequence,
    entitlement,
    announced: account.announced || announces,
  });
}
