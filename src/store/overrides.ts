import { hasLapsed } from '../billing/access.js';
import type { OverrideChange } from '../billing/causes.js';
import { completeOverride, endOf, refusalOf } from '../billing/grants.js';
import type { Override } from '../billing/model.js';
import { toDay } from '../billing/time.js';
import { describeGrant } from '../billing/wording.js';
import { changeAccounts, type StoreDeps } from './account-transaction.js';
import type { AccountKey, LockedAccount } from './accounts.js';
import type { Db } from './open.js';
import { subscriptionsOf } from './subscriptions.js';
import { append, hasEntry } from './timeline.js';
import { only } from './rows.js';

export interface OverrideOutcome {
  /** Set if the override in force will lapse: its description, and the time left by the store's clock. */
  lapsing: { summary: string; inMs: number } | null;
  /** Why the change was not made. */
  refusal?: string;
}

/** Applies a change, if there is one, and lets an override lapse if its time has come. */
export async function applyOverride(
  deps: StoreDeps,
  key: AccountKey,
  change: OverrideChange | null,
): Promise<OverrideOutcome> {
  const { override, now, refusal } = await changeAccounts(deps, key.provider, [key.code], async (tx, now, locked) => {
    const account = only(locked);
    const current = account.override && !hasLapsed(account.override, now) ? account.override : null;
    const isNew = change && !(await hasEntry(tx, keyOf(change)));
    const refusal = isNew ? refusalOf(change, current, now) : undefined;
    const override =
      isNew && !refusal ? await applyChange(tx, { ...account, override: current }, change) : account.override;
    return { changes: new Map([[key.code, { override }]]), override, now, refusal };
  });
  const inMs = override?.until ? Date.parse(override.until) - now : 0;
  return { lapsing: override && inMs > 0 ? { summary: describe(override), inMs } : null, refusal };
}

const keyOf = ({ id }: OverrideChange): string => `override:${id}`;

async function applyChange(tx: Db, account: LockedAccount, change: OverrideChange): Promise<Override | null> {
  const { provider, code, now } = account;
  if (!('set' in change) && !account.override) return null;

  const subscriptions = (await subscriptionsOf(tx, account)).map(({ subscription }) => subscription);
  const override =
    'set' in change
      ? {
          ...completeOverride(
            { ...change.set, until: endOf(change, account.override) },
            subscriptions,
            account.override,
          ),
          bySupport: change.bySupport,
        }
      : null;
  const accessUnder = (which: Override | null): { access: boolean } => ({
    access: which?.access ?? subscriptions.some(({ access }) => access),
  });
  const { actor, reason } = 'set' in change ? change.set : change.clear;
  await append(tx, [
    {
      key: keyOf(change),
      provider,
      account: code,
      at: new Date(now),
      type: override ? `override.${override.access ? 'granted' : 'blocked'}` : 'override.cleared',
      summary: override ? describe(override) : 'Override cleared',
      cause: 'operator',
      actor,
      reason,
      before: accessUnder(account.override),
      after: accessUnder(override),
    },
  ]);
  return override;
}

function describe(override: Override): string {
  return `${describeGrant(override)} until ${override.until ? toDay(override.until) : 'cleared'}`;
}
