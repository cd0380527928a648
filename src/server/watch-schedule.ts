/**
 * Creates the reconcile Schedule again if it is deleted. Detects a restore of the store, by comparing the store's write
 * count with the copy in the Schedule.
 */
import { advanceWriteCount, detectRestore } from '../store/write-count.js';
import { readInstallation, updateInstallation } from '../store/installation.js';
import { callWithin, isTooBusy, START_LIMITS } from '../temporal/busy.js';
import { setUpNamespace } from '../temporal/namespace.js';
import { assertSameFingerprints, copyWriteCount, joinSchedule, marksOf, readSchedule } from '../temporal/schedule.js';
import { reconcileNow, type Fingerprints, type Schedule } from '../temporal/schedule.js';
import { startJob } from '../temporal/jobs.js';
import { waitForTemporal } from '../temporal/wait.js';
import { recover, recoverFeatures } from '../jobs/recover.js';
import { upgrade } from '../jobs/upgrade/index.js';
import type { Db } from '../store/open.js';
import type { ProcessDeps } from './config/process.js';

/** A stop has 30 s in all. This much is left once the worker has shut down. */
const LAST_COPY_WITHIN_MS = 5000;

/**
 * Resolves after the first check, until which a restore may have gone undetected. The process breaks down
 * if the Schedule comes to belong to another encryption key or another store.
 */
export async function watchSchedule(
  { settings, client, sealer, log, stops }: ProcessDeps,
  db: Db,
  isWorker: boolean,
): Promise<void> {
  const everyMs = settings.BILLHOOK_RECONCILE_EVERY;
  let lastWriteCount = 0;

  /** The fingerprints are read each time, since `rekey` changes them. */
  const marks = async (): Promise<Fingerprints> => marksOf(await readInstallation(db));

  const join = (): Promise<Schedule> => joinSchedule(client, sealer, marks, everyMs, isWorker);

  /**
   * The Schedule's copy of the write count is read before the store's count, and is written after it. So neither a
   * crash nor another worker can put the copy ahead, and only a restore does.
   */
  async function compare(schedule: Schedule, starting = false): Promise<void> {
    assertSameFingerprints(client, sealer, await marks(), schedule.marks);
    const copied = schedule.writeCount ?? 0;
    if ((await readInstallation(db)).writeCount >= copied) return;
    // Every answer and event includes features, so the features file is recovered first. A process that is starting
    // waits for a busy Temporal. After any other failure here, the recovery job tries again.
    await recoverFeatures(db, client).catch((error: unknown) => {
      if (starting && isTooBusy(error)) throw error;
      log.warn({ error }, 'The features file is not back yet');
    });
    if (await detectRestore(db, copied)) log.warn('The store was restored from a backup. Recovering what it lacks');
  }

  /** Temporal Cloud bills each update of a Schedule, so a store that has had no write keeps its write count. */
  async function advanceAndCopy(schedule: Schedule, when: 'always' | 'if_written'): Promise<void> {
    const writeCount = await advanceWriteCount(db, schedule.writeCount ?? 0, when);
    if (writeCount === undefined) return;
    lastWriteCount = writeCount;
    await copyWriteCount(client, schedule, writeCount);
  }

  /** Under a backlog, Temporal is slow to confirm an update of the Schedule, and that is when a worker must start. */
  function leaveToNextCheck(error: unknown): void {
    if (!isTooBusy(error)) throw error;
  }

  async function check(schedule: Schedule, starting: boolean): Promise<void> {
    await compare(schedule, starting);
    if (!isWorker) return;

    // A new Schedule may mean that Temporal has lost the subscriptions' workflows too. A full reconcile starts them.
    const isNew = schedule.writeCount === undefined;
    if (isNew) await updateInstallation(db, { comparedAllAt: null });
    const { recoveringSince, upgradeDue } = await readInstallation(db);
    const restored = recoveringSince !== null;
    if (restored) await startJob(client, recover);
    if (upgradeDue) await startJob(client, upgrade);
    if ((starting || isNew || restored) && !schedule.paused) await reconcileNow(client, restored);

    const copied = schedule.writeCount ?? 0;
    if (starting || isNew) await advanceAndCopy(schedule, 'always').catch(leaveToNextCheck);
    // Another worker has copied a write count since the last check, and one copy in each interval is enough.
    else if (copied > lastWriteCount) lastWriteCount = copied;
    else await advanceAndCopy(schedule, 'if_written');
  }

  async function checkAgain(): Promise<void> {
    const schedule = await readSchedule(client);
    if (!schedule) {
      log.warn('The reconcile Schedule is gone. Creating it again');
      await setUpNamespace(client);
    }
    const isCurrent = schedule?.writeCount !== undefined && schedule.marks.digestKey === (await marks()).digestKey;
    await check(isCurrent ? schedule : await join(), false);
  }

  /** Raises the write count a last time, so that a restore of any backup made while the worker ran is detected. */
  async function copyBeforeStopping(): Promise<void> {
    const schedule = await readSchedule(client);
    if (schedule?.writeCount === undefined) return;
    await compare(schedule);
    await advanceAndCopy(schedule, 'always');
  }

  await waitForTemporal({ client, log, stops }, async () => check(await join(), true));
  if (isWorker) stops.add(() => callWithin(client, LAST_COPY_WITHIN_MS, copyBeforeStopping));
  stops.repeat(everyMs, () => callWithin(client, START_LIMITS.attemptMs, checkAgain));
}
