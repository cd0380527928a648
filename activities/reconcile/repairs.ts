/** The mending that needs no list from Recurly, and so goes on while Recurly is down. */
import { activityInfo } from '@temporalio/activity';
import { deliverChangesOf } from '../adopt.js';
import type { Deps } from '../deps.js';
import { settle, type Settlement } from '../settle.js';
import { signalSubscription, startDeliveries } from '../start.js';
import { accountsAfter, accountsWithLapsedOverride, lockAccount, type AccountKey } from '../store/accounts.js';
import { strandedDeliveries } from '../store/deliveries.js';
import { readInstallation, updateInstallation } from '../store/installation.js';
import { pruneSome } from '../store/prune.js';
import { overdueSubscriptions } from '../store/subscriptions.js';
import { inGroups, resumable } from './resumable.js';

/** Timers, deliveries and overrides whose workflow was terminated, or lost with Temporal's database. */
export async function restartOverdue(deps: Deps): Promise<void> {
  const { db, client, sealer, policy } = deps;
  await resumable(null, async () => {
    await inGroups(await overdueSubscriptions(db, policy.marginMs), (ref) =>
      signalSubscription(client, ref, 'refresh', { finding: 'overdue' }),
    );
    await inGroups(await accountsWithLapsedOverride(db), (account) => resettle(deps, account));
    await inGroups(await strandedDeliveries(db, policy.marginMs), (delivery) =>
      startDeliveries(client, sealer, [delivery]),
    );
  });
}

export async function redeliverRebatePay({ rebatePay }: Deps): Promise<void> {
  if (!rebatePay) return;
  // One key for each run and delivery: a retry of this activity asks for nothing twice, and the next run may ask again.
  const run = activityInfo().workflowExecution?.runId ?? '';
  await resumable(null, async () => {
    await inGroups(await rebatePay.deadLetters(), ({ id }) =>
      rebatePay.redeliver(id, `${run}-${encodeURIComponent(id)}`),
    );
  });
}

export async function prune({ db }: Deps): Promise<void> {
  await resumable(null, async () => {
    while (await pruneSome(db));
  });
}

/** Tells the receivers of every account again, after a restore or a change of site has left them ahead of the store. */
export async function announceAccounts(deps: Deps, sweptAll: boolean): Promise<void> {
  const { announceDue } = await readInstallation(deps.db);
  // An answer from an old backup could lock a payer out, so each is checked with Recurly first.
  if (!announceDue || (announceDue === 'all' && !sweptAll)) return;
  await resumable(0, async (start, reach) => {
    for (let position = start; ;) {
      const accounts = await accountsAfter(deps.db, position);
      const last = accounts.at(-1);
      if (!last) break;
      await inGroups(accounts, (account) => resettle(deps, account, announceDue === 'all' ? 'always' : 'if_known'));
      reach((position = last.position));
    }
  });
  await updateInstallation(deps.db, { announceDue: null });
}

async function resettle(deps: Deps, account: AccountKey, announce?: Settlement['announce']): Promise<void> {
  await deps.db.transaction(async (tx) => settle(tx, deps, await lockAccount(tx, account), { announce }));
  await deliverChangesOf(deps, account);
}
