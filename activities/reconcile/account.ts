import type { AccountRef } from '../../workflows/messages.js';
import { adopt } from '../../src/sync/commit.js';
import type { Deps } from '../../src/sync/deps.js';
import { readerFor } from '../../src/providers/recurly/api/index.js';
import { buildAccountSnapshots } from '../../src/providers/recurly/snapshot.js';

/** Lists an account's subscriptions, those never heard of too, ahead of all background work. */
export async function sweepAccount(deps: Deps, account: AccountRef): Promise<void> {
  const reader = await readerFor(deps, 'refresh');
  await adopt(deps, await buildAccountSnapshots(deps.db, reader, deps.sealer.accountCode(account)), 'refresh');
}
