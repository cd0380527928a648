/** After a restore or a change of site, the receivers may be ahead of the store, and are told of every account again. */
import { defaultPayloadConverter, fromPayloadsAtIndex } from '@temporalio/common';
import { workflowIds, type Cause, type RebatePayNotification } from '../../workflows/messages.js';
import { recomputeAndDeliver } from '../../src/sync/commit.js';
import { commit } from '../commit.js';
import type { Deps } from '../../src/sync/deps.js';
import { fetchSnapshot } from '../fetch.js';
import { route } from '../route.js';
import { accountsAfter } from '../../src/store/accounts.js';
import { readInstallation, updateInstallation } from '../../src/store/installation.js';
import { findNotification } from '../../src/store/notifications.js';
import { inGroups, resumable } from '../../src/sync/resumable.js';

export async function announceAccounts(deps: Deps, sweptAll: boolean): Promise<void> {
  const { announceDue } = await readInstallation(deps.db);
  // An answer from an old backup could lock a payer out, so each is brought up to date first.
  if (!announceDue || (announceDue === 'all' && !sweptAll)) return;

  await resumable(0, async (start, reach) => {
    if (announceDue === 'all' && start === 0) await recoverRebatePay(deps);
    for (let position = start; ;) {
      const accounts = await accountsAfter(deps.db, position);
      const last = accounts.at(-1);
      if (!last) break;
      await inGroups(accounts, (account) =>
        recomputeAndDeliver(deps, account, announceDue === 'all' ? 'always' : 'if_known'),
      );
      position = last.position;
      reach(position);
    }
  });
  await updateInstallation(deps.db, { announceDue: null });
}

/** ReBate Pay cannot be asked for what the backup lacks, but Temporal holds each notification as a workflow's input. */
async function recoverRebatePay(deps: Deps): Promise<void> {
  const { db, client } = deps;
  const causes = new Map<string, Cause[]>();
  const query = `WorkflowId STARTS_WITH "${workflowIds.notification({ provider: 'rebatepay', id: '' })}"`;

  for await (const { workflowId, runId } of client.workflow.list({ query })) {
    if (((await findNotification(db, workflowId))?.state ?? 'pending') !== 'pending') continue;
    const { events } = await client.workflow.getHandle(workflowId, runId).fetchHistory();
    const input = events?.[0]?.workflowExecutionStartedEventAttributes?.input?.payloads;
    const notification = fromPayloadsAtIndex<RebatePayNotification>(defaultPayloadConverter, 0, input);
    const cause: Cause = {
      key: workflowIds.notification(notification),
      from: 'notification',
      signal: 'refresh',
      title: notification.type,
    };
    for (const { id } of (await route(deps, notification)).subscriptions)
      causes.set(id, [...(causes.get(id) ?? []), cause]);
  }

  // Only once all are recorded, so that no state in between is reported.
  await inGroups([...causes], async ([id, answered]) => {
    const ref = { provider: 'rebatepay', id } as const;
    await commit(deps, ref, await fetchSnapshot(deps, ref, answered), answered);
  });
}
