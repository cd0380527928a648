import { hasLapsed } from '../billing/access.js';
import type { OverrideChange } from '../billing/causes.js';
import { completeOverride } from '../billing/grants.js';
import type { Override } from '../billing/model.js';
import { toDay } from '../billing/time.js';
import { describeGrant } from '../billing/wording.js';
import { changeAccounts, type StoreDeps } from './account-transaction.js';
import type { AccountKey, LockedAccount } from './accounts.js';
import { findErased } from './erasures.js';
import type { Db } from './open.js';
import { subscriptionsOf } from './subscriptions.js';
import { append } from './timeline.js';
import { only } from './rows.js';

export interface OverrideOutcome {
  /** The override in force, if it will lapse: how it reads, and how soon by the store's clock. */
  lapsing: { summary: string; inMs: number } | null;
  pendingDeliveries: string[];
}

/** Applies a change, if there is one, and lets an override lapse if its time has come. */
export async function applyOverride(
  deps: StoreDeps,
  key: AccountKey,
  change: OverrideChange | null,
): Promise<OverrideOutcome> {
  // To commit an account that has been erased would bring it back.
  if (
    !(change && 'set' in change) &&
    (await findErased(deps, key.provider, { codes: [key.code] })).hasAccount(key.code)
  )
    return { lapsing: null, pendingDeliveries: [] };

  const { override, now, pendingDeliveries } = await changeAccounts(
    deps,
    key.provider,
    [key.code],
    async (tx, now, locked) => {
      const account = only(locked);
      const override = change ? await applyChange(tx, account, change) : account.override;
      return { changes: new Map([[key.code, { override }]]), override, now };
    },
  );
  const inMs = override?.until ? Date.parse(override.until) - now : 0;
  return { lapsing: override && inMs > 0 ? { summary: describe(override), inMs } : null, pendingDeliveries };
}

async function applyChange(tx: Db, account: LockedAccount, change: OverrideChange): Promise<Override | null> {
  const { provider, code, now } = account;
  if (!('set' in change) && !account.override) return null;

  const subscriptions = (await subscriptionsOf(tx, account)).map(({ subscription }) => subscription);
  const override = 'set' in change ? completeOverride(change.set, subscriptions, account.override) : null;
  const under = (which: Override | null): { access: boolean } => ({
    access: which && !hasLapsed(which, now) ? which.access : subscriptions.some(({ access }) => access),
  });
  const { actor, reason } = 'set' in change ? change.set : change.clear;
  const added = await append(tx, [
    {
      key: `override:${change.id}`,
      provider,
      account: code,
      at: new Date(now),
      type: override ? `override.${override.access ? 'granted' : 'blocked'}` : 'override.cleared',
      summary: override ? describe(override) : 'Override cleared',
      cause: 'operator',
      actor,
      reason,
      before: under(account.override),
      after: under(override),
    },
  ]);
  return added > 0 ? override : account.override;
}

function describe(override: Override): string {
  return `${describeGrant(override)} until ${override.until ? toDay(override.until) : 'cleared'}`;
}
