/** The one transaction that changes accounts: their state, timeline, events and deliveries are written together. */
import { accessDocument, entitlementOf, hasLapsed, nextSequence } from '../billing/access.js';
import type { Override, Policy, Provider, Subscription } from '../billing/model.js';
import type { Sealer } from '../seal.js';
import { lockAccounts, saveAccounts, type LockedAccount } from './accounts.js';
import { publish, type NewEvent } from './events.js';
import type { Db } from './open.js';
import type { accounts } from './schema.js';
import { subscriptionsByAccount } from './subscriptions.js';
import { append, type NewEntry } from './timeline.js';

export interface StoreDeps {
  db: Db;
  sealer: Sealer;
  policy: Policy;
}

export interface AccountChange {
  /** The `subscription.*` events of this transaction. They share its sequence. */
  events?: { type: string; data: object }[];
  /**
   * When to send `access.changed`. `if_known`: for what predates billhook, which is news only to a receiver that has
   * been told of this account before. `if_denied`: also where no access becomes no access, since a receiver may have
   * learned of the access from elsewhere.
   */
  announce?: 'if_known' | 'if_changed' | 'if_denied' | 'always';
  /** Replaces the account's. */
  override?: Override | null;
}

interface Changes {
  /** By account code. It may also name an account that was not locked, such as one that a subscription has left. */
  changes: Map<string, AccountChange>;
}

/** Locks the accounts, makes the changes and recomputes their access. The caller starts the deliveries that it returns. */
export function changeAccounts<Result extends Changes>(
  { db, sealer }: StoreDeps,
  provider: Provider,
  codes: string[],
  makeChanges: (tx: Db, now: number, accounts: LockedAccount[]) => Result | Promise<Result>,
): Promise<Result & { pendingDeliveries: string[] }> {
  return db.transaction(async (tx) => {
    const locked = await lockAccounts(tx, provider, codes);
    const now = Math.max(...locked.map((account) => account.now));
    const result = await makeChanges(tx, now, locked);
    const others = [...result.changes.keys()].filter((code) => !codes.includes(code));
    locked.push(...(await lockAccounts(tx, provider, others)));

    const all = locked.map(({ code }) => code);
    const subscriptions = await subscriptionsByAccount(tx, provider, all);
    const recomputed = locked.map((account) =>
      recomputeAccess(account, subscriptions.get(account.code) ?? [], result.changes.get(account.code)),
    );
    await saveAccounts(
      tx,
      recomputed.map(({ row }) => row),
    );
    await append(
      tx,
      recomputed.flatMap(({ entries }) => entries),
    );
    const events = recomputed.flatMap((each) => each.events);
    return { ...result, pendingDeliveries: await publish(tx, sealer, now, { provider, accounts: all }, events) };
  });
}

function recomputeAccess(
  account: LockedAccount,
  subscriptions: Subscription[],
  { events = [], announce = 'if_changed', override: given = account.override }: AccountChange = {},
): { row: typeof accounts.$inferInsert; entries: NewEntry[]; events: NewEvent[] } {
  const { provider, code, now } = account;
  const sequence = nextSequence(account.sequence, now);
  const document = accessDocument(provider, code, { override: given, sequence, subscriptions }, now);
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
  return {
    row: { provider, code, override, overrideUntil, sequence, entitlement, announced: account.announced || announces },
    entries: given && hasLapsed(given, now) ? [lapseEntry(account, given, document.access)] : [],
    events: [
      ...events.map(({ type, data }) => ({ type, data: { ...data, sequence } })),
      ...(announces ? [{ type: 'access.changed', data: document }] : []),
    ].map(({ type, data }) => ({ type, account: code, data: JSON.stringify(data) })),
  };
}

function lapseEntry({ provider, code, now }: LockedAccount, { access, until }: Override, hasAccess: boolean): NewEntry {
  return {
    provider,
    account: code,
    at: new Date(until ?? now),
    type: 'override.lapsed',
    summary: `The ${access ? 'grant' : 'block'} ran out`,
    cause: 'timer',
    before: { access },
    after: { access: hasAccess },
  };
}
