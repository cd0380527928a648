/** Operators' changes of an account's override and custom features. Each change is one account transaction. */
import type { SignalInput } from '../billing/causes.js';
import { changeCustomFeatures, type CustomFeatureChange } from '../billing/custom-features.js';
import { hasLapsed, nextEndOf } from '../billing/ends.js';
import { changeOverride, type OverrideChange } from '../billing/grants.js';
import { inForce, nextSequence, type AccountTerms } from '../billing/access.js';
import type { StoredOverride } from '../billing/model.js';
import { Refusal } from '../billing/refusal.js';
import { toDay, toMoment, type FormatTime } from '../billing/time.js';
import { describeCustomFeature, describeGrant } from '../billing/wording.js';
import { changeAccounts, type AccountChange, type StoreDeps } from './account-transaction.js';
import type { AccountKey } from './accounts.js';
import { wasErasedSince } from './erased.js';
import { currentCatalog } from './features.js';
import type { Db } from './open.js';
import { only } from './rows.js';
import { idempotencyKeys } from './schema.js';
import { subscriptionsOf } from './subscriptions.js';
import { append, type NewEntry } from './timeline.js';

export interface Conditions {
  /** A change that is repeated under the same id counts once. */
  id?: string;
  /** A sequence. The change is refused if an operator has since changed the same thing, or erased the account. */
  ifUnchangedSince?: number;
}

export interface Changed {
  /** Whether the account had an end to wait for, or has one now. */
  affectsTimer: boolean;
}

/** What a change does to the account, and its line on the timeline. */
interface Decision {
  terms: Partial<AccountTerms>;
  entry: Pick<NewEntry, 'type' | 'summary' | 'before' | 'after'>;
}

/** The keys of an account's `lastChanges`. */
export const OVERRIDE_SUBJECT = 'override';
export const subjectOfFeature = (name: string): string => `feature:${name}`;

export function applyOverride(deps: StoreDeps, key: AccountKey, change: OverrideChange & Conditions): Promise<Changed> {
  const about = { subject: OVERRIDE_SUBJECT, words: "this account's grant or block" };
  return applyChange(deps, key, change, about, async (tx, current, now) => {
    const stored = await subscriptionsOf(tx, key);
    const override = changeOverride(change, current.override, stored, now);
    if (!override && !current.override) return undefined;
    const accessUnder = (which: StoredOverride | null): { access: boolean } => ({
      access: which?.access ?? stored.some(({ subscription }) => subscription.access),
    });
    const entry = {
      type: override ? `override.${override.access ? 'granted' : 'blocked'}` : 'override.cleared',
      summary: override ? describeOverride(override) : 'Override cleared',
      before: accessUnder(current.override),
      after: accessUnder(override),
    };
    return { terms: { override }, entry };
  });
}

export function applyCustomFeature(
  deps: StoreDeps,
  key: AccountKey,
  change: CustomFeatureChange & Conditions,
): Promise<Changed> {
  const { name } = change;
  const about = { subject: subjectOfFeature(name), words: `this account's custom feature ${name}` };
  return applyChange(deps, key, change, about, async (tx, current, now) => {
    const customFeatures = changeCustomFeatures(change, current.customFeatures, await currentCatalog(tx), now);
    const feature = customFeatures.find((each) => each.name === name);
    if (!feature && customFeatures.length === current.customFeatures.length) return undefined;
    const entry = feature
      ? { type: 'custom_feature.set', summary: describeCustomFeature(feature) }
      : { type: 'custom_feature.unset', summary: `Unset ${name}` };
    return { terms: { customFeatures }, entry };
  });
}

/** `decide` returns nothing if there is nothing to change, and throws a `Refusal` to roll the transaction back. */
async function applyChange(
  deps: StoreDeps,
  { provider, code }: AccountKey,
  change: Conditions & ({ set: SignalInput } | { clear: SignalInput }),
  { subject, words }: { subject: string; words: string },
  decide: (tx: Db, current: AccountTerms, now: number) => Promise<Decision | undefined>,
): Promise<Changed> {
  const { id, ifUnchangedSince } = change;
  const { actor, reason } = 'set' in change ? change.set : change.clear;
  return changeAccounts(deps, provider, [code], async (tx, now, locked) => {
    const account = only(locked);
    const changes = new Map<string, AccountChange>();
    // A repeat sets the timer too, since the first try may have crashed just after its commit.
    const unchanged = { changes, affectsTimer: account.nextEndAt !== null };
    if (id && !(await claimKey(tx, id))) return unchanged;

    if (ifUnchangedSince !== undefined) {
      const last = account.lastChanges[subject];
      if (last && last.sequence > ifUnchangedSince)
        refuseAsOutOfDate(`${last.actor ?? 'Somebody'} has changed ${words}`);
      if (await wasErasedSince({ ...deps, db: tx }, account, ifUnchangedSince))
        refuseAsOutOfDate('this account has been erased');
    }
    const current = inForce(account, now);
    const decision = await decide(tx, current, now);
    if (!decision) return unchanged;

    const terms = { ...current, ...decision.terms };
    const sequence = nextSequence(account.sequence, account.lockedAt);
    changes.set(code, { ...terms, lastChanges: { ...account.lastChanges, [subject]: { sequence, actor } } });
    await append(tx, [
      { ...decision.entry, provider, account: code, at: new Date(now), cause: 'operator', actor, reason },
    ]);
    return {
      changes,
      affectsTimer: unchanged.affectsTimer || nextEndOf(terms.override, terms.customFeatures) !== null,
    };
  });
}

function refuseAsOutOfDate(whatHappened: string): never {
  throw new Refusal('out_of_date', `Nothing was done: ${whatHappened} since you looked.`);
}

/** Returns false if an earlier change has used the key. */
async function claimKey(tx: Db, key: string): Promise<boolean> {
  return (await tx.insert(idempotencyKeys).values({ key }).onConflictDoNothing().returning()).length > 0;
}

export interface Settled {
  /** The next override or custom feature to lapse: its description, and the time left by the store's clock. */
  lapsing: { summary: string; inMs: number } | null;
}

/** Records and announces the end of each override and custom feature whose time has come. */
export async function settleEnds(deps: StoreDeps, { provider, code }: AccountKey): Promise<Settled> {
  const { account } = await changeAccounts(deps, provider, [code], (_tx, _now, locked) => ({
    changes: new Map(),
    account: only(locked),
  }));
  const { override, customFeatures, now } = account;
  const [lapsing = null] = [
    ...(override ? [{ until: override.until, summary: describeOverride(override, toDay) }] : []),
    ...customFeatures.map((feature) => ({ until: feature.until, summary: describeCustomFeature(feature, toDay) })),
  ]
    .flatMap(({ until, summary }) =>
      until && !hasLapsed({ until }, now) ? [{ summary, inMs: Date.parse(until) - now }] : [],
    )
    .sort((a, b) => a.inMs - b.inMs);
  return { lapsing };
}

function describeOverride(override: StoredOverride, formatEnd: FormatTime = toMoment): string {
  const subscriptions = override.gives?.map(({ id }) => id);
  const granted = describeGrant({ ...override, subscriptions }, override.gives);
  return `${granted} until ${override.until ? formatEnd(override.until) : 'cleared'}`;
}
