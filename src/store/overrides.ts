import type { AccountRef, OverrideChange } from '../../workflows/messages.js';
import type { Deps } from '../sync/deps.js';
import { accessDocument } from '../billing/access.js';
import type { Override } from '../billing/model.js';
import { toDay } from '../billing/time.js';
import { recomputeAccess } from './recompute-access.js';
import { lockAccount, type LockedAccount } from './accounts.js';
import { untriedDeliveries } from './deliveries.js';
import type { Db } from './open.js';
import { subscriptionsOf } from './subscriptions.js';
import { append } from './timeline.js';

export interface OverrideOutcome {
  /** The override in force, if it will lapse: how it reads, and when to look again by the store's clock. */
  lapsing: { summary: string; inMs: number } | null;
  pendingDeliveries: string[];
}

/** Applies a change, if there is one, and lets an override lapse if its time has come. */
export async function settleOverride(
  deps: Deps,
  ref: AccountRef,
  change: OverrideChange | null,
): Promise<OverrideOutcome> {
  const key = { provider: ref.provider, code: deps.sealer.accountCode(ref) };
  const { override, now } = await deps.db.transaction(async (tx) => {
    const locked = await lockAccount(tx, key);
    const account = change ? await applyChange(tx, locked, change) : locked;
    await recomputeAccess(tx, deps, account);
    return account;
  });
  const inMs = override?.until ? Date.parse(override.until) - now : 0;
  return {
    lapsing: override && inMs > 0 ? { summary: describe(override), inMs } : null,
    pendingDeliveries: await untriedDeliveries(deps.db, key),
  };
}

async function applyChange(tx: Db, account: LockedAccount, change: OverrideChange): Promise<LockedAccount> {
  const { provider, code, now } = account;
  const override = 'set' in change ? change.set : null;
  if (!override && !account.override) return account;

  const subscriptions = (await subscriptionsOf(tx, account)).map(({ subscription }) => subscription);
  const under = (which: Override | null): { access: boolean } => ({
    access: accessDocument(provider, code, { override: which, sequence: 0, subscriptions }, now).access,
  });
  const { actor, reason } = 'set' in change ? change.set : change.clear;
  const added = await append(tx, [
    {
      key: `override:${change.id}`,
      provider,
      account: code,
      type: override ? `override.${override.access ? 'granted' : 'blocked'}` : 'override.cleared',
      summary: override ? describe(override) : 'Override cleared',
      cause: 'operator',
      actor,
      reason,
      before: under(account.override),
      after: under(override),
    },
  ]);
  return added > 0 ? { ...account, override } : account;
}

function describe({ access, plan, until }: Override): string {
  return `${access ? `Granted ${plan ?? 'access'}` : 'Blocked'} until ${until ? toDay(until) : 'cleared'}`;
}
