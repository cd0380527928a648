/** The one way to start each workflow that works through the whole store, or on an operator's request. */
import { randomUUID } from 'node:crypto';
import { WorkflowFailedError, WorkflowNotFoundError, type Client } from '@temporalio/client';
import { defaultPayloadConverter, fromPayloadsAtIndex, rootCause } from '@temporalio/common';
import { RECONCILE_SCHEDULE, TASK_QUEUE, workflowIds } from '../../workflows/messages.js';
import type { ReconcileRequest, RekeyProgress, WorkflowCheck } from '../../workflows/messages.js';
import type { AppliedFeatures } from '../billing/features.js';
import { keepForRestore } from './kept-for-restore.js';
import { SOMEONE_IS_WAITING } from './start.js';

/** The workflow ids of the jobs that there is only one of. */
export const JOB_IDS = { check: 'check-workflows', features: 'apply-features', recovery: 'recover-notifications' };

/** After an import, a check that is under way starts again, since it may have passed what has changed. */
export async function startWorkflowCheck(client: Client, check: WorkflowCheck, afterImport: boolean): Promise<void> {
  await client.workflow.start('checkWorkflows', {
    workflowId: JOB_IDS.check,
    taskQueue: TASK_QUEUE,
    args: [check],
    workflowIdConflictPolicy: afterImport ? 'TERMINATE_EXISTING' : 'USE_EXISTING',
    staticSummary: 'Give each live subscription a running workflow',
  });
}

/** After a new file, a run that is under way is replaced, since it may be about to end. */
export async function startApplyingFeatures(
  client: Client,
  applied: AppliedFeatures,
  afterNewFile: boolean,
): Promise<void> {
  await keepForRestore(client, 'features', String(applied.version), applied);
  await client.workflow.start('applyFeatures', {
    workflowId: JOB_IDS.features,
    taskQueue: TASK_QUEUE,
    workflowIdConflictPolicy: afterNewFile ? 'TERMINATE_EXISTING' : 'USE_EXISTING',
    staticSummary: 'Tell the endpoints what the features file changes',
  });
}

/** One that is running is left alone. */
export async function startRecovery(client: Client): Promise<void> {
  await client.workflow.start('recoverNotifications', {
    workflowId: JOB_IDS.recovery,
    taskQueue: TASK_QUEUE,
    workflowIdConflictPolicy: 'USE_EXISTING',
    priority: SOMEONE_IS_WAITING,
    staticSummary: 'Recover the notifications that the restored store lacks',
  });
}

/** A run beside the Schedule's. Returns its id. */
export async function startReconcile(client: Client, request: ReconcileRequest): Promise<string> {
  const workflowId = `${RECONCILE_SCHEDULE}-manual-${randomUUID()}`;
  await client.workflow.start('reconcile', {
    workflowId,
    taskQueue: TASK_QUEUE,
    args: [{ ...request, manual: true }],
    staticSummary: request.reimport
      ? 'Import from Recurly again'
      : `Compare with Recurly, on request${request.dryRun ? ' (dry run)' : ''}`,
  });
  return workflowId;
}

/** One that is running is left alone. Returns its id. */
async function startJob(
  client: Client,
  type: string,
  workflowId: string,
  arg: string,
  staticSummary: string,
): Promise<string> {
  const options = { workflowId, taskQueue: TASK_QUEUE, args: [arg], staticSummary };
  await client.workflow.start(type, { ...options, workflowIdConflictPolicy: 'USE_EXISTING' });
  return workflowId;
}

export function startBackfill(client: Client, endpoint: string): Promise<string> {
  return startJob(
    client,
    'backfillEndpoint',
    workflowIds.backfill(endpoint),
    endpoint,
    'Tell one endpoint of every account',
  );
}

export function startErasure(client: Client, id: string): Promise<string> {
  return startJob(client, 'eraseAccount', workflowIds.erasure(id), id, 'Erase an account');
}

export interface JobFailure {
  reason: string;
  /** Whether the run has ended. If not, Temporal will try again. */
  stopped: boolean;
  /** Only while it is tried again: the `Failure`'s code, and how many attempts there have been. */
  code?: string;
  attempts?: number;
}

/** Why a job's latest run failed, or why its last attempt did. A run that ended before `since` does not count. */
export async function readJobFailure(
  client: Client,
  workflowId: string,
  since?: Date | null,
): Promise<JobFailure | undefined> {
  try {
    const { status, runId, closeTime, raw } = await client.workflow.getHandle(workflowId).describe();
    if (closeTime && since && closeTime < since) return undefined;
    if (status.name === 'FAILED') await client.workflow.getHandle(workflowId, runId).result();
    const { lastFailure, attempt } = raw.pendingActivities?.[0] ?? {};
    if (status.name !== 'RUNNING' || !lastFailure?.message) return undefined;
    const code = lastFailure.applicationFailureInfo?.type ?? undefined;
    return { reason: lastFailure.message, stopped: false, code, attempts: attempt ?? undefined };
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return undefined;
    if (!(error instanceof WorkflowFailedError)) throw error;
    return { reason: rootCause(error.cause) ?? error.message, stopped: true };
  }
}

export function startRekey(client: Client, fingerprint: string): Promise<string> {
  return startJob(client, 'rekey', workflowIds.rekey(fingerprint), fingerprint, 'Seal everything with the first key');
}

export interface RekeyReport extends RekeyProgress {
  state: 'running' | 'succeeded' | 'failed';
  /** Why it failed, or why its last attempt did. */
  failure: string | null;
}

/** Of the latest run for this key, if there is one. */
export async function readRekey(client: Client, fingerprint: string): Promise<RekeyReport | undefined> {
  const handle = client.workflow.getHandle<() => Promise<RekeyProgress>>(workflowIds.rekey(fingerprint));
  const none = { resealed: 0, heldByTemporal: 0 };
  try {
    const { status, raw } = await handle.describe();
    if (status.name !== 'RUNNING') return { state: 'succeeded', failure: null, ...(await handle.result()) };
    const { heartbeatDetails, lastFailure } = raw.pendingActivities?.[0] ?? {};
    const { resealed, heldByTemporal } =
      fromPayloadsAtIndex<RekeyProgress | undefined>(defaultPayloadConverter, 0, heartbeatDetails?.payloads) ?? none;
    return { state: 'running', failure: lastFailure?.message ?? null, resealed, heldByTemporal };
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return undefined;
    if (!(error instanceof WorkflowFailedError)) throw error;
    return { state: 'failed', failure: rootCause(error.cause) ?? error.message, ...none };
  }
}
