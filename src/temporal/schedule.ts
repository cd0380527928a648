/**
 * The reconcile Schedule. It is the one thing that every role can read and that never expires, so it also carries the
 * marks by which processes notice that their keys or stores differ.
 */
import { ScheduleAlreadyRunning, ScheduleNotFoundError, type Client, type ScheduleOptions } from '@temporalio/client';
import { Failure } from '../failure.js';
import { RECONCILE_SCHEDULE, TASK_QUEUE } from '../../workflows/messages.js';

/** The key's fingerprint, and the store's id. An ingress has no store. */
export interface Fingerprints {
  key: string;
  store?: string;
}

export interface Found {
  marks: Partial<Fingerprints>;
  everyMs: number | undefined;
  paused: boolean;
}

export async function readSchedule(client: Client): Promise<Found | undefined> {
  try {
    const { action, spec, state } = await client.schedule.getHandle(RECONCILE_SCHEDULE).describe();
    return { marks: action.memo ?? {}, everyMs: spec.intervals?.[0]?.every, paused: state.paused };
  } catch (error) {
    if (error instanceof ScheduleNotFoundError) return undefined;
    throw error;
  }
}

function assertSameFingerprints(client: Client, ours: Fingerprints, theirs: Partial<Fingerprints>): void {
  const { namespace } = client.options;
  const escape = `If the old one is gone for good, run: temporal schedule delete --namespace ${namespace} --schedule-id ${RECONCILE_SCHEDULE}`;
  if (theirs.key && theirs.key !== ours.key) {
    throw new Failure(
      'wrong_key',
      `The namespace ${namespace} is used with another BILLHOOK_ENCRYPTION_KEY. Give every process the same one. ${escape}`,
    );
  }
  if (theirs.store && ours.store && theirs.store !== ours.store) {
    throw new Failure(
      'wrong_store',
      `The namespace ${namespace} is used with another store. Give every process the same DATABASE_URL. ${escape}`,
    );
  }
}

/** Creates the Schedule or checks this process against it. Only a worker changes the interval. */
export async function joinSchedule(
  client: Client,
  marks: Fingerprints,
  everyMs: number,
  isWorker: boolean,
): Promise<void> {
  const action = (memo: Partial<Fingerprints>): ScheduleOptions['action'] => ({
    type: 'startWorkflow',
    workflowType: 'reconcile',
    workflowId: RECONCILE_SCHEDULE,
    taskQueue: TASK_QUEUE,
    staticSummary: 'Compare with the providers, and repair what was missed',
    memo,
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
      return;
    } catch (error) {
      if (!(error instanceof ScheduleAlreadyRunning)) throw error;
      return joinSchedule(client, marks, everyMs, isWorker);
    }
  }

  assertSameFingerprints(client, marks, found.marks);
  const wanted = isWorker ? everyMs : (found.everyMs ?? everyMs);
  if (wanted === found.everyMs && (found.marks.store || !marks.store)) return;
  await client.schedule.getHandle(RECONCILE_SCHEDULE).update((schedule) => ({
    ...schedule,
    spec: every(wanted),
    action: action({ key: marks.key, store: marks.store ?? found.marks.store }),
  }));
}

/** Begins the import, or catches up after a stop. A run that is under way is left to finish. */
export async function reconcileNow(client: Client): Promise<void> {
  if (!(await readSchedule(client))?.paused) await client.schedule.getHandle(RECONCILE_SCHEDULE).trigger('SKIP');
}
