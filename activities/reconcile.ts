/** The steps of a reconcile that concern the providers. */
import { providers } from '../src/billing/model.js';
import { checkWorkflows } from '../src/jobs/check-workflows.js';
import { recover } from '../src/jobs/recover.js';
import { foldedProviders } from '../src/providers/index.js';
import { readInstallation, recordCatchUp } from '../src/store/installation.js';
import { openRun } from '../src/store/reconciles.js';
import { declareRestore, finishComparing } from '../src/store/restore.js';
import { isoOrNull } from '../src/store/rows.js';
import { startJob } from '../src/temporal/jobs.js';
import type { Provider, ReconcileRequest } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';

export interface Begun {
  /** `isFetched`: the provider can be asked about its subscriptions. */
  providers: { name: Provider; isFetched: boolean }[];
  /** The latest restore that this run knows of. */
  restoredAt: string | null;
}

export async function beginRun({ db, client }: ActivityDeps, run: string, request: ReconcileRequest): Promise<Begun> {
  if (request.announce && !request.dryRun) {
    await declareRestore(db);
    await startJob(client, recover);
  }
  await openRun(db, run, request.dryRun ?? false);
  return {
    providers: providers.map((name) => ({ name, isFetched: !foldedProviders.includes(name) })),
    restoredAt: isoOrNull((await readInstallation(db)).restoredAt),
  };
}

export async function catchUp(
  deps: ActivityDeps,
  provider: Provider,
  run: string,
  request: ReconcileRequest,
): Promise<void> {
  const { caughtUpAt, now } = await readInstallation(deps.db);
  const covered = await deps.providers[provider].catchUp(run, request, caughtUpAt[provider] ?? null);
  if (request.dryRun) return;
  await recordCatchUp(deps.db, provider, new Date(now));
  // The check runs by itself, so that a long one holds up no reconcile. A full reconcile waits for its own.
  // A subscription that was just imported has no workflow yet, which is no drift.
  if (covered && !request.full) await startJob(deps.client, checkWorkflows, '', covered === 'import' ? {} : { run });
}

/** For a run in which every fetched provider has caught up. Returns whether the accounts must now be announced. */
export async function finishCatchingUp({ db }: ActivityDeps, restoredAt: string | null): Promise<boolean> {
  await finishComparing(db, restoredAt);
  const { announceDue } = await readInstallation(db);
  return announceDue === 'compared' || announceDue === 'changed';
}
