import type { AccountRef } from '../../workflows/messages.js';
import { adopt } from '../adopt.js';
import type { Deps } from '../deps.js';
import { readerFor } from '../recurly/index.js';
import { sightAccount } from '../recurly/snapshot.js';

/** Lists an account's subscriptions, those never heard of too, ahead of all background work. */
export async function sweepAccount(deps: Deps, account: AccountRef): Promise<void> {
  const reader = await readerFor(deps, 'refresh');
  await adopt(deps, await sightAccount(deps.db, reader, deps.sealer.unveil(account)), 'refresh');
}
