/**
 * The reconcile Schedule. Every role can read the Schedule and it never expires, so its memo holds two more things: a
 * copy of the store's write count, and the marks. The marks are fingerprints by which processes notice that their keys
 * or stores differ.
 */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ScheduleAlreadyRunning, ScheduleNotFoundError, type Client } from '@temporalio/client';
import type { ScheduleDescription } from '@temporalio/client';
import { defaultPayloadConverter, mapToPayloads, NamespaceNotFoundError } from '@temporalio/common';
import { msToTs } from '@temporalio/common/time';
import { Failure, ignore } from '../runtime/failure.js';
import type { KeyRecord, Sealer } from '../runtime/seal.js';
import { RECONCILE_SCHEDULE, TASK_QUEUE } from '../../workflows/messages.js';
import { GRPC, ignoreCode, inTurn } from './busy.js';

/** The installation's key record, and the store's id. An ingress has no store, and takes its digest key from here. */
export interface Fingerprints {
  key: string;
  digestKey?: string;
  store?: string;
}

export interface Schedule {
  marks: Partial<Fingerprints>;
  everyMs?: number;
  paused: boolean;
  /** Absent until a worker has seen this Schedule. */
  writeCount: number | undefined;
  raw: ScheduleDescription['raw'];
}

/** `heartbeat` is the key under which the write count is stored. */
type Memo = Partial<Fingerprints> & { heartbeat?: number };

export async function readSchedule(client: Client): Promise<Schedule | undefined> {
  try {
    const { action, spec, state, raw } = await inTurn(() => client.schedule.getHandle(RECONCILE_SCHEDULE).describe());
    const { heartbeat: writeCount, ...marks }: Memo = action.memo ?? {};
    return { marks, everyMs: spec.intervals?.[0]?.every, paused: state.paused, writeCount, raw };
  } catch (error) {
    if (error instanceof ScheduleNotFoundError || error instanceof NamespaceNotFoundError) return undefined;
    throw error;
  }
}

/** The failure of a process that finds the Schedule of another key or another store. */
export function belongsToAnother(mark: 'key' | 'store', namespace: string): Failure {
  const [what, setting] = mark === 'key' ? ['BILLHOOK_ENCRYPTION_KEY', 'one'] : ['store', 'DATABASE_URL'];
  const escape = `If the old one is gone for good, stop every process that uses it, then run: temporal schedule delete --namespace ${namespace} --schedule-id ${RECONCILE_SCHEDULE}`;
  const message = `The namespace ${namespace} is used with another ${what}. Give every process the same ${setting}. ${escape}`;
  return new Failure(`wrong_${mark}`, message, { permanent: true });
}

/** Takes the store's installation row, or the key record of a process that has no store. */
export function marksOf({ fingerprint, sealedDigestKey, id }: KeyRecord & { id?: string }): Fingerprints {
  return { key: fingerprint, digestKey: sealedDigestKey ?? undefined, store: id };
}

/** Makes the sealer use the Schedule's digest key. Returns false if the Schedule belongs to another encryption key. */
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
  // After a rotation, an ingress that makes the Schedule cannot know the key that the installation began with.
  const sharesKey = theirs.digestKey !== undefined && sealer.canOpen(theirs.digestKey);
  const isOurs = ours.store
    ? !theirs.key || theirs.key === ours.key || (!theirs.store && sharesKey)
    : useMarks(sealer, theirs);
  if (!isOurs) throw belongsToAnother('key', namespace);
  if (theirs.store && ours.store && theirs.store !== ours.store) throw belongsToAnother('store', namespace);
}

/**
 * Creates the Schedule or checks this process against it, and returns the Schedule as it then is. Only a worker changes
 * the interval, and only a process with a store changes the marks.
 *
 * `readMarks` is called after each read of the Schedule, so marks that `rekey` has replaced are never written back.
 */
export async function joinSchedule(
  client: Client,
  sealer: Sealer,
  readMarks: () => Fingerprints | Promise<Fingerprints>,
  everyMs: number,
  isWorker: boolean,
): Promise<Schedule> {
  for (let attempt = 0; ; attempt++) {
    const found = await readSchedule(client);
    const marks = await readMarks();
    if (found) {
      assertSameFingerprints(client, sealer, marks, found.marks);
      const hasInterval = !isWorker || found.everyMs === everyMs;
      const hasMarks = found.marks.store && found.marks.digestKey === marks.digestKey;
      if (!marks.store || (hasInterval && hasMarks)) return found;
      await beforeAttempt(attempt);
      await updateIfUnchanged(client, found, marks, hasInterval ? undefined : everyMs);
    } else {
      await beforeAttempt(attempt);
      await create(client, marks, everyMs).catch(ignore(ScheduleAlreadyRunning));
    }
  }
}

/** Returns once the Schedule has this write count or a later one, or has been replaced since it was `found`. */
export async function copyWriteCount(client: Client, found: Schedule, writeCount: number): Promise<void> {
  // A Schedule that was created again must stay without a write count until a worker has noticed that it is new.
  const isReplaced = (schedule: Schedule): boolean =>
    schedule.marks.store !== found.marks.store || (schedule.writeCount === undefined && found.writeCount !== undefined);

  let schedule: Schedule | undefined = found;
  for (let attempt = 0; schedule && !isReplaced(schedule) && (schedule.writeCount ?? -1) < writeCount; attempt++) {
    await beforeAttempt(attempt);
    await updateIfUnchanged(client, schedule, { heartbeat: writeCount });
    schedule = await readSchedule(client);
  }
}

/** Keeps a Schedule that takes no change, such as one that Temporal is migrating, from being asked in a tight loop. */
function beforeAttempt(attempt: number): Promise<void> {
  return sleep(Math.random() * Math.min(attempt * 50, 1000));
}

async function create(client: Client, marks: Fingerprints, everyMs: number): Promise<void> {
  await client.schedule.create({
    scheduleId: RECONCILE_SCHEDULE,
    spec: { intervals: [{ every: everyMs }] },
    action: {
      type: 'startWorkflow',
      workflowType: 'reconcile',
      workflowId: RECONCILE_SCHEDULE,
      taskQueue: TASK_QUEUE,
      staticSummary: 'Compare with the providers, and repair what was missed',
      memo: { ...marks },
    },
    policies: { overlap: 'SKIP' },
  });
}

/**
 * Does nothing if the Schedule has changed since it was read, so the caller must read it again. Temporal's old scheduler
 * drops such an update silently. The new scheduler refuses it, and also counts a trigger as a change.
 *
 * The SDK's own `update` sends no conflict token, so it could undo an operator's pause.
 */
async function updateIfUnchanged(client: Client, { raw }: Schedule, memo: Memo, everyMs?: number): Promise<void> {
  const { schedule, conflictToken } = raw;
  const { startWorkflow } = schedule?.action ?? {};
  const fields = {
    ...startWorkflow?.memo?.fields,
    ...mapToPayloads<string, unknown>(defaultPayloadConverter, { ...memo }),
  };
  await client.workflowService
    .updateSchedule({
      namespace: client.options.namespace,
      scheduleId: RECONCILE_SCHEDULE,
      schedule: {
        ...schedule,
        ...(everyMs !== undefined && { spec: { interval: [{ interval: msToTs(everyMs) }] } }),
        action: { startWorkflow: { ...startWorkflow, memo: { fields } } },
      },
      conflictToken,
      identity: client.options.identity,
      requestId: randomUUID(),
    })
    .catch(ignoreCode(GRPC.failedPrecondition));
}

/** A run that is under way is left to finish. After a restore another follows it, since it was planned for the lost store. */
export async function reconcileNow(client: Client, afterRestore: boolean): Promise<void> {
  await client.schedule.getHandle(RECONCILE_SCHEDULE).trigger(afterRestore ? 'BUFFER_ONE' : 'SKIP');
}
