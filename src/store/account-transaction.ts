/**
 * The one transaction that changes accounts: their state, timeline, events and deliveries are written together. It
 * keeps two rules for every caller. While the store is incomplete, only a block denies access. An account that has no
 * subscription, override or custom feature is never created, so no commit brings an erased account back.
 */
import { accessDocument, entitlementOf, inForce, nextSequence, whileIncomplete } from '../billing/access.js';
import { hasLapsed, nextEndOf } from '../billing/ends.js';
import type { Catalog } from '../billing/features.js';
import { overridesDiffer } from '../billing/holdings.js';
import type { AccessDocument, Features, Policy, Provider, StoredOverride, Subscription } from '../billing/model.js';
import { deleteAccounts, lockAccounts, saveAccounts, type LockedAccount } from './accounts.js';
import { betweenErasures } from './erased.js';
import { publish, type NewEvent } from './events.js';
import { currentCatalog } from './features.js';
import { readInstallation, type Installation } from './installation.js';
import type { Db, DbWithSealer } from './open.js';
import type { accounts } from './schema.js';
import { subscriptionsByAccount } from './subscriptions.js';
import { append, type NewEntry } from './timeline.js';

export interface StoreDeps extends DbWithSealer {
  policy: Policy;
  isComplete: (provider: Provider, installation: Installation) => boolean;
  /**
   * Called after each transaction that may have published events. A repeat that finds nothing to publish calls it too,
   * since the first try may have crashed just after its commit.
   */
  wakeEndpoints?: () => Promise<void>;
}

/** `override`, `customFeatures` and `lastChanges` each replace the account's own. */
export interface AccountChange extends Partial<Pick<LockedAccount, 'override' | 'customFeatures' | 'lastChanges'>> {
  /** The `subscription.*` events of this transaction. They all carry the account's new sequence. */
  events?: { type: string; data: object }[];
  /**
   * When to send `access.changed`. `if_known` is for state that predates billhook: a change is sent only if receivers
   * have been told of this account before. `if_denied` also sends a denial when nothing changed, since a receiver may
   * have learned of access from another source.
   */
  announce?: 'if_known' | 'if_changed' | 'if_denied' | 'always';
  /** An endpoint that gets `access.changed` even if the others do not. */
  backfill?: string;
}

interface Changes {
  /** The changes by account code. They may name an account that is not locked yet, such as a subscription's old one. */
  changes: Map<string, AccountChange>;
  /** Whether the deliveries of these changes wait behind all others. */
  background?: boolean;
}

/** Locks the accounts, makes the changes and recomputes access. */
export async function changeAccounts<Result extends Changes>(
  { db, sealer, policy: { clock }, isComplete, wakeEndpoints }: StoreDeps,
  provider: Provider,
  codes: string[],
  makeChanges: (tx: Db, now: number, accounts: LockedAccount[]) => Result | Promise<Result>,
): Promise<Result> {
  const committed = await betweenErasures(db, async (tx) => {
    const locked = await lockAccounts(tx, provider, codes, clock);
    const now = Math.max(...locked.map((account) => account.now));
    const result = await makeChanges(tx, now, locked);
    const others = [...result.changes.keys()].filter((code) => !codes.includes(code));
    locked.push(...(await lockAccounts(tx, provider, others, clock)));

    const all = locked.map(({ code }) => code);
    const subscriptions = await subscriptionsByAccount(tx, provider, all);
    const catalog = await currentCatalog(tx);
    const complete = isComplete(provider, await readInstallation(tx));
    const isNewAndEmpty = ({ code, sequence }: LockedAccount): boolean => {
      const { override, customFeatures } = result.changes.get(code) ?? {};
      return sequence === 0 && !subscriptions.get(code)?.length && !override && !customFeatures?.length;
    };
    await deleteAccounts(tx, provider, locked.filter(isNewAndEmpty));
    const recomputed = locked
      .filter((account) => !isNewAndEmpty(account))
      .map((account) =>
        recomputeAccess(
          account,
          subscriptions.get(account.code) ?? [],
          catalog,
          complete,
          result.changes.get(account.code),
        ),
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
    await publish(tx, sealer, now, { provider, background: result.background }, events);
    return result;
  });
  await wakeEndpoints?.();
  return committed;
}

function recomputeAccess(
  account: LockedAccount,
  subscriptions: Subscription[],
  catalog: Catalog,
  isComplete: boolean,
  { events = [], announce = 'if_changed', backfill, ...replaced }: AccountChange = {},
): { row: typeof accounts.$inferInsert; entries: NewEntry[]; events: NewEvent[] } {
  const { provider, code, now } = account;
  const sequence = nextSequence(account.sequence, account.lockedAt);
  const given = { ...account, ...replaced };
  const { override, customFeatures } = inForce(given, now);
  const document = accessDocument(provider, code, { override, customFeatures, sequence, subscriptions }, catalog, now);
  const changed = hasChanged(account, document, override, catalog);
  // The job that announces a new features file skips an account once it is committed, so this commit must announce it.
  const isChangedByFile =
    account.sequence > 0 && account.featuresVersion < catalog.version && !hasSameFeatures(account, document);
  const announces =
    account.denialWithheld ||
    {
      // A receiver cannot have learned of a custom feature from another source.
      if_known: changed && (account.announced || isChangedByFile || customFeatures.length > 0),
      if_changed: changed,
      if_denied: changed || !document.access,
      always: true,
    }[announce];
  const isEventDue = announces || backfill !== undefined;
  const answer = isComplete ? document : whileIncomplete(document);
  const denialWithheld = isEventDue && !answer;

  const nextEnd = nextEndOf(override, customFeatures);
  // The views show what the account's last event said, so they do not show a withheld denial either.
  const { entitlement, seats, features } = denialWithheld
    ? account
    : { ...document, entitlement: entitlementOf(document, override) };
  return {
    row: {
      provider,
      code,
      override,
      customFeatures,
      lastChanges: given.lastChanges,
      nextEndAt: nextEnd ? new Date(nextEnd) : null,
      sequence,
      entitlement,
      announced: account.announced || isEventDue,
      seats,
      features,
      featuresVersion: catalog.version,
      denialWithheld,
    },
    entries: lapseEntries(account, subscriptions),
    events: [
      ...events.map(({ type, data }) => ({ type, account: code, data: JSON.stringify({ ...data, sequence }) })),
      ...(isEventDue && answer
        ? [
            {
              type: 'access.changed',
              account: code,
              data: JSON.stringify(answer),
              onlyTo: announces ? undefined : backfill,
            },
          ]
        : []),
    ],
  };
}

/** Whether the account's access, plans or features have changed since its last commit. */
function hasChanged(
  last: LockedAccount,
  document: AccessDocument,
  override: StoredOverride | null,
  catalog: Catalog,
): boolean {
  // Before its first commit, an account had the features of any unknown account.
  const before = last.sequence > 0 ? last : accessDocument(last.provider, last.code, undefined, catalog, 0);
  return (
    entitlementOf(document, override) !== last.entitlement ||
    !hasSameFeatures(before, document) ||
    overridesDiffer(document.subscriptions, last.override, override)
  );
}

function hasSameFeatures(one: { features: Features }, other: { features: Features }): boolean {
  return JSON.stringify(one.features) === JSON.stringify(other.features);
}

/** Whichever commit comes first after an end records it, even a commit that replaces what has ended. */
function lapseEntries(
  { provider, code, now, override, customFeatures }: LockedAccount,
  subscriptions: Subscription[],
): NewEntry[] {
  const ofOverride = override && {
    until: override.until,
    type: 'override.lapsed',
    summary: `The ${override.access ? 'grant' : 'block'} ran out`,
    before: { access: override.access },
    after: { access: subscriptions.some(({ access }) => access) },
  };
  const ofFeatures = customFeatures.map(({ name, until }) => ({
    until,
    type: 'custom_feature.lapsed',
    summary: `The custom feature ${name} ran out`,
  }));
  return [...(ofOverride ? [ofOverride] : []), ...ofFeatures]
    .filter((each) => hasLapsed(each, now))
    .map(({ until, ...entry }) => ({ ...entry, provider, account: code, at: new Date(until ?? now), cause: 'timer' }));
}
