import { applyOverride, type OverrideOutcome } from '../src/store/overrides.js';
import { commitAndStartWorkflows } from '../src/sync/commit.js';
import type { AccountRef, OverrideChange } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';

export function settleOverride(
  deps: ActivityDeps,
  account: AccountRef,
  change: OverrideChange | null,
): Promise<OverrideOutcome> {
  return applyOverride(deps, { provider: account.provider, code: deps.sealer.accountCode(account) }, change);
}

/** Lists an account's subscriptions, those never heard of too. */
export async function sweepAccount(deps: ActivityDeps, account: AccountRef): Promise<void> {
  const provider = deps.providers[account.provider];
  if (!('snapshotsOfAccount' in provider)) return;
  await commitAndStartWorkflows(deps, await provider.snapshotsOfAccount(deps.sealer.accountCode(account)), 'refresh');
}
