/** An erasure's two steps, and what keeps a later notification from undoing them. */
import { setTimeout as sleep } from 'node:timers/promises';
import { cancellationSignal } from '@temporalio/activity';
import { workflowIds } from '../../workflows/messages.js';
import type { Provider } from '../billing/model.js';
import { SECOND } from '../billing/time.js';
import { startQueued } from '../delivery/start.js';
import { requeue } from '../store/delivery-queue.js';
import { endpointIds } from '../store/endpoints.js';
import { eraseFromStore, obstacleTo } from '../store/erase.js';
import { findErased, finishErasure, requestErasure, unfinishedErasures, type Erasure } from '../store/erasures.js';
import type { Resolution } from '../store/routing.js';
import { deleteHistory, findHistories } from '../temporal/histories.js';
import { startErasure } from '../temporal/jobs.js';
import type { Deps } from './deps.js';
import { inBackground } from './resumable.js';

const DELIVERY = workflowIds.delivery('');

export function eraseAndDeliver(deps: Deps, id: string): Promise<Erasure['state']> {
  return eraseFromStore(deps, id, ({ subscriptions, notifications, deliveries }) => [
    ...subscriptions.map(workflowIds.subscription),
    ...notifications,
    ...deliveries.map(workflowIds.delivery),
  ]).finally(() => startAllQueued(deps));
}

async function startAllQueued(deps: Deps): Promise<void> {
  for (const endpoint of await endpointIds(deps.db)) await startQueued(deps, endpoint);
}

export async function clearTemporal(deps: Deps, { id, provider, sealedCode, workflows }: Erasure): Promise<void> {
  const { db, client, sealer } = deps;
  const labels = sealer.labels(sealer.open(sealedCode ?? ''));
  const deleted = new Set<string>();
  // The list lags both ways, so it must stay empty for a moment.
  for (let empty = 0; empty < 2;) {
    const runs = await findHistories(client, provider, labels, workflows);
    empty = runs.length === 0 ? empty + 1 : 0;
    await inBackground(
      runs.filter(({ runId }) => !deleted.has(runId)),
      (run) => deleteHistory(client, run),
    );
    for (const { runId } of runs) deleted.add(runId);
    await sleep(SECOND, undefined, { signal: cancellationSignal() });
  }

  // Those that are still to be delivered have lost their workflows, which showed the account.
  await requeue(
    db,
    workflows.filter((each) => each.startsWith(DELIVERY)).map((each) => each.slice(DELIVERY.length)),
  );
  await startAllQueued(deps);
  await finishErasure(db, id);
}

/** Those whose workflow was lost, and those that need wait no longer. */
export async function resumeErasures({ db, client, sealer }: Deps): Promise<void> {
  for (const { id, provider, state, sealedCode } of await unfinishedErasures(db)) {
    const mustWait = state === 'waiting' && (await obstacleTo(db, { provider, code: sealer.open(sealedCode ?? '') }));
    if (!mustWait) await startErasure(client, id);
  }
}

/**
 * A notification for an erased account is forwarded like any other, but reaches none of its subscriptions, and is then
 * erased in its turn. One that names a new subscription begins a new record.
 */
export async function withoutErased(deps: Deps, provider: Provider, resolution: Resolution): Promise<Resolution> {
  const { account, entries, toFetch } = resolution;
  const named = [...resolution.subscriptions, ...entries.flatMap((entry) => entry.subscription ?? [])];
  const codes = [account, ...entries.map((entry) => entry.account)].flatMap((code) => code ?? []);
  const erased = await findErased(deps, provider, { codes, subscriptions: named });
  const isKept = (id: string | null | undefined): boolean => !id || !erased.hasSubscription(id);
  const subscriptions = resolution.subscriptions.filter(isKept);
  const isErasedChild = (code?: string | null): boolean => !!code && code !== account && erased.hasAccount(code);
  const isLate = account !== null && subscriptions.length === 0 && !resolution.failure && erased.hasAccount(account);
  return {
    ...resolution,
    subscriptions,
    toFetch: toFetch?.filter(isKept),
    entries: entries.filter((entry) => isKept(entry.subscription) && !isErasedChild(entry.account)),
    erase: resolution.erase ?? (isLate ? 'late' : undefined),
  };
}

export async function eraseIfAsked(deps: Deps, provider: Provider, { account, erase }: Resolution): Promise<void> {
  if (account && erase)
    await startErasure(deps.client, (await requestErasure(deps, { provider, code: account }, erase)).id);
}
