import { setTimeout as sleep } from 'node:timers/promises';
import { cancellationSignal } from '@temporalio/activity';
import type { WorkflowExecutionInfo } from '@temporalio/client';
import { workflowIds } from '../../workflows/messages.js';
import { SECOND } from '../billing/time.js';
import { eraseFromStore, type Traces } from '../store/erase.js';
import { findErasure, finishErasure, type Erasure } from '../store/erasures.js';
import { deleteHistory, findHistories } from '../temporal/histories.js';
import { keepForRestore } from '../temporal/kept-for-restore.js';
import type { Deps } from '../delivery/deps.js';
import { forEachConcurrently } from '../temporal/long-activity.js';
import { Failure, toFailure } from '../runtime/failure.js';
import { refreshFromProvider } from '../providers/resolve.js';
import type { Job } from './job.js';
import { readInstallation } from '../store/installation.js';
import { findNotification } from '../store/notifications.js';
import { findSubscriptions } from '../store/subscriptions.js';
import { signalSubscription } from '../temporal/start.js';

/**
 * Erases an account from the store, and then from Temporal. The subject is the erasure's id, so the job's own history
 * says nothing of the account. The progress is in the store, where a new request can put it back to the beginning.
 */
export const erase: Job<true> = {
  name: 'erase',
  summary: 'Erase an account',
  async step(deps, _, { subject: id }) {
    const erasure = await findErasure(deps.db, id);
    if (erasure?.state === 'clearing') {
      await clearTemporal(deps, erasure);
      return { next: true, progress: { text: 'Erased', share: 1 } };
    }
    if (!erasure?.sealedCode) return {};
    // The provider may know of a live subscription, or of an ended one that must not come back either.
    if (erasure.cause !== 'late')
      await refreshFromProvider(deps, erasure.provider, deps.sealer.open(erasure.sealedCode)).catch(unlessWithoutKey);
    if ((await eraseRows(deps, id)) !== 'clearing') return {};
    // A backlog can hold up the next step for a minute, and a restore during that time would undo the erasure.
    await keepCopy(deps, id);
    return { next: true, progress: { text: 'Deleting its histories in Temporal', share: 0.5 } };
  },
};

function unlessWithoutKey(error: unknown): void {
  if (toFailure(error).code !== 'no_api_key') throw error;
}

export function eraseRows(deps: Deps, id: string): Promise<Erasure['state']> {
  return eraseFromStore(deps, id, workflowsOf);
}

export function workflowsOf({ subscriptions, moved, notifications }: Traces): string[] {
  return [...new Set([...subscriptions, ...moved].map(workflowIds.subscription)), ...notifications];
}

/** Copies the erasure's digests to Temporal, unless Temporal has them. */
async function keepCopy({ db, client }: Deps, id: string): Promise<void> {
  const erasure = await findErasure(db, id);
  if (!erasure?.erasedAt) return;
  const { provider, digest, subscriptions, erasedAt, sequence } = erasure;
  const record = { id, provider, digest, subscriptions, erasedAt: erasedAt.toISOString(), sequence };
  await keepForRestore(client, 'erasure', `${id}:${sequence}`, record);
}

async function clearTemporal(deps: Deps, erasure: Erasure): Promise<void> {
  const { db, client, sealer } = deps;
  const { id, provider, digest, sealedCode, workflows } = erasure;
  // First, because the histories that are deleted here are what a restore would learn the account's end from.
  await keepCopy(deps, id);

  if ((await readInstallation(db)).recoveringSince)
    throw new Failure('busy', "Waiting for the recovery from a restore, which may need a new record's histories.");

  const labels = sealedCode ? sealer.labels(sealer.open(sealedCode)) : [digest];
  const deleted = new Set<string>();
  // Temporal's list lags behind both starts and deletions, so it must stay empty for a moment.
  for (let empty = 0, waitMs = SECOND; empty < 2;) {
    const runs = await withoutNewRecord(deps, await findHistories(client, provider, labels, workflows));
    empty = runs.length === 0 ? empty + 1 : 0;
    await forEachConcurrently(
      runs.filter(({ runId }) => !deleted.has(runId)),
      (run) => deleteHistory(client, run),
    );
    for (const { runId } of runs) deleted.add(runId);
    await sleep(empty > 0 ? SECOND : waitMs, undefined, { signal: cancellationSignal() });
    // A deletion can take a minute, and Temporal allows only a few lists a second.
    waitMs = Math.min(2 * waitMs, 8 * SECOND);
  }

  await restartLifecycles(deps, erasure);
  await finishErasure(db, erasure);
}

/**
 * An app-store subscription outlives its deleted histories if it belongs to another account now, or if the customer has
 * come back. The new workflow's fetch makes up for any signal that was deleted with the old workflow.
 */
async function restartLifecycles({ db, client }: Deps, { provider, workflows }: Erasure): Promise<void> {
  const prefix = workflowIds.subscription({ provider, id: '' });
  const ids = workflows.filter((each) => each.startsWith(prefix)).map((each) => each.slice(prefix.length));
  for (const { id, snapshot } of await findSubscriptions(db, provider, 'id', ids))
    if (snapshot.terms.inApp) await signalSubscription(client, { provider, id }, 'refresh', { finding: 'changed' });
}

/** A notification that has a row belongs to a new record under the same code, and a restore would need its history. */
async function withoutNewRecord({ db }: Deps, runs: WorkflowExecutionInfo[]): Promise<WorkflowExecutionInfo[]> {
  const erased = [];
  for (const run of runs)
    if (run.type !== 'routeNotification' || !(await findNotification(db, run.workflowId))) erased.push(run);
  return erased;
}
