import { applyOverride, type OverrideOutcome } from '../src/store/overrides.js';
import { refreshFromProvider } from '../src/providers/resolve.js';
import type { AccountRef, OverrideChange } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';

export function settleOverride(
  deps: ActivityDeps,
  account: AccountRef,
  change: OverrideChange | null,
): Promise<OverrideOutcome> {
  return applyOverride(deps, { provider: account.provider, code: deps.sealer.accountCode(account) }, change);
}

export function sweepAccount(deps: ActivityDeps, account: AccountRef): Promise<void> {
  return refreshFromProvider(deps, account.provider, deps.sealer.accountCode(account));
}
