/**
 * The reconcile Schedule. It is the one thing that every role can read and that never expires, so it also carries the
 * marks by which processes notice that their keys or stores differ, and the copy of the store's heartbeat.
 */
import { randomUUID } from 'node:crypto';
import { ScheduleAlreadyRunning, ScheduleNotFoundError, type Client } from '@temporalio/client';
import type { ScheduleDescription, ScheduleOptions } from '@temporalio/client';
import { defaultPayloadConverter, NamespaceNotFoundError } from '@temporalio/common';
import { Failure } from '../failure.js';
import type { KeyRecord, Sealer } from '../seal.js';
import { RECONCILE_SCHEDULE, TASK_QUEUE } from '../../workflows/messages.js';
import { inTurn } from './busy.js';

/** The installation's key record, and the store's id. An ingress has no store, and takes its digest key from here. */
export interface Fingerprints {
  key: string;
  digestKey?: string;
  store?: string;
}

export interface Found {
  marks: Partial<Fingerprints>;
  everyMs?: number;
  paused: boolean;
}

export interface Schedule extends Found {
  /** Absent until a worker has seen this Schedule. */
  heartbeat: number | undefined;
  raw: ScheduleDescription['raw'];
}

type Memo = Partial<Fingerprints> & { heartbeat?: number };

export async function readSchedule(client: Client): Promise<Schedule | undefined> {
  try {
    const { action, spec, state, raw } = await inTurn(() => client.schedule.getHandle(RECONCILE_SCHEDULE).describe());
    const { heartbeat, ...marks }: Memo = action.memo ?? {};
    return { marks, everyMs: spec.intervals?.[0]?.every, paused: state.paused, heartbeat, raw };
  } catch (error) {
    if (error instanceof ScheduleNotFoundError || error instanceof NamespaceNotFoundError) return undefined;
    throw error;
  }
}

export function replaceScheduleAdvice(namespace: string): string {
  return `If the old one is gone for good, stop every process that uses it, then run: temporal schedule delete --namespace ${namespace} --schedule-id ${RECONCILE_SCHEDULE}`;
}

export function marksOf({ fingerprint, sealedDigestKey }: KeyRecord, store?: string): Fingerprints {
  return { key: fingerprint, digestKey: sealedDigestKey ?? undefined, store };
}

/** Has the sealer make digests as the Schedule says. Returns false if the Schedule is another key's. */
export function useMarks(sealer: Sealer, { key, digestKey }: Partial<Fingerprints>): boolean {
  return !key || sealer.useRecord({ fingerprint: key, sealedDigestKey: digestKey });
}

export function assertSameFingerprints(
  client: Client,
  sealer: Sealer,
  ours: Fingerprints,
  theirs: Partial<Fingerprints>,
): void {
  const { namespace } = client.options;
  const escape = replaceScheduleAdvice(namespace);
  // After a rotation, an ingress that makes the Schedule cannot know the key that the installation began with.
  const sharesKey = theirs.digestKey !== undefined && sealer.canOpen(theirs.digestKey);
  const isOurs = ours.store
    ? !theirs.key || theirs.key === ours.key || (!theirs.store && sharesKey)
    : useMarks(sealer, theirs);
  if (!isOurs) {
    throw new Failure(
      'wrong_key',
      `The namespace ${namespace} is used with another BILLHOOK_ENCRYPTION_KEY. Give every process the same one. ${escape}`,
      { permanent: true },
    );
  }
  if (theirs.store && ours.store && theirs.store !== ours.store) {
    throw new Failure(
      'wrong_store',
      `The namespace ${namespace} is used with another store. Give every process the same DATABASE_URL. ${escape}`,
      { permanent: true },
    );
  }
}

/**
 * Creates the Schedule or checks this process against it. Only a worker changes the interval, and only a process with a
 * store the marks. Returns it if unchanged.
 */
export async function joinSchedule(
  client: Client,
  sealer: Sealer,
  marks: Fingerprints,
  everyMs: number,
  isWorker: boolean,
): Promise<Schedule | undefined> {
  const action = (memo: Memo): ScheduleOptions['action'] => ({
    type: 'startWorkflow',
    workflowType: 'reconcile',
    workflowId: RECONCILE_SCHEDULE,
    taskQueue: TASK_QUEUE,
    staticSummary: 'Compare with the providers, and repair what was missed',
    memo: { ...memo },
  });
  const every = (ms: number): ScheduleOptions['spec'] => ({ intervals: [{ every: ms }] });

  const found = await readSchedule(client);
  if (!found) {
    try {
      await client.schedule.create({
        scheduleId: RECONCILE_SCHEDULE,
        spec: every(everyMs),
        action: action(marks),
        policies: { overlap: 'SKIP' },
      });
      return undefined;
    } catch (error) {
      if (!(error instanceof ScheduleAlreadyRunning)) throw error;
      return joinSchedule(client, sealer, marks, everyMs, isWorker);
    }
  }

  assertSameFingerprints(client, sealer, marks, found.marks);
  const wanted = isWorker ? everyMs : (found.everyMs ?? everyMs);
  const isCurrent = found.marks.store && found.marks.digestKey === marks.digestKey;
  if (!marks.store || (wanted === found.everyMs && isCurrent)) return found;
  await client.schedule.getHandle(RECONCILE_SCHEDULE).update((schedule) => ({
    ...schedule,
    spec: every(wanted),
    action: action({ ...schedule.action.memo, ...marks }),
  }));
  return undefined;
}

/**
 * Temporal drops this if the Schedule has changed since it was read. The SDK's own `update` sends no conflict token, so
 * it could undo an operator's pause.
 */
export async function copyHeartbeat(client: Client, { raw }: Schedule, heartbeat: number): Promise<void> {
  const { schedule, conflictToken } = raw;
  const { startWorkflow } = schedule?.action ?? {};
  const fields = { ...startWorkflow?.memo?.fields, heartbeat: defaultPayloadConverter.toPayload(heartbeat) };
  await client.workflowService.updateSchedule({
    namespace: client.options.namespace,
    scheduleId: RECONCILE_SCHEDULE,
    schedule: { ...schedule, action: { startWorkflow: { ...startWorkflow, memo: { fields } } } },
    conflictToken,
    identity: client.options.identity,
    requestId: randomUUID(),
  });
}

/** A run that is under way is left to finish. After a restore another follows it, since it was planned for the lost store. */
export async function reconcileNow(client: Client, afterRestore: boolean): Promise<void> {
  await client.schedule.getHandle(RECONCILE_SCHEDULE).trigger(afterRestore ? 'BUFFER_ONE' : 'SKIP');
}
