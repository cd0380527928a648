/** Keeps a process sealing with a key that the installation still uses, by reading the key record again and again. */
import type { Client } from '@temporalio/client';
import { Failure } from '../runtime/failure.js';
import { repeatCheck } from '../runtime/repeat.js';
import { KEY_CONFIRMED_FOR, type Sealer } from '../runtime/seal.js';
import { readInstallation } from '../store/installation.js';
import type { Db } from '../store/open.js';
import type { Logger } from '../runtime/telemetry.js';
import { GRPC, isCode, retryWhileBusy, START_LIMITS } from '../temporal/busy.js';
import { assertSameFingerprints, joinSchedule, marksOf, readSchedule } from '../temporal/schedule.js';
import type { Watching } from './watch-schedule.js';

interface FollowOptions {
  client: Client;
  /** Absent where only the ingress runs. */
  db: Db | undefined;
  sealer: Sealer;
  everyMs: number;
  log: Logger;
}

interface Following extends Watching {
  /** Reads the record now. Callers that ask at once share one read. */
  confirm: () => Promise<void>;
}

/** Resolves after the first read. `broken` rejects if the process has none of the keys that are still in use. */
export async function followKeyRecord({ client, db, sealer, everyMs, log }: FollowOptions): Promise<Following> {
  // An ingress that created the Schedule only guessed the record, so it counts once a process with a store has joined.
  let hasStoresRecord = db !== undefined;
  let confirming: Promise<void> | undefined;

  async function followSchedule(): Promise<void> {
    const ours = marksOf(sealer.record());
    const schedule = await (hasStoresRecord
      ? readSchedule(client)
      : joinSchedule(client, sealer, () => ours, everyMs, false));
    if (!schedule?.marks.store) return;
    assertSameFingerprints(client, sealer, ours, schedule.marks);
    hasStoresRecord = true;
  }

  /**
   * Under a backlog, Temporal can be too busy to read a Schedule and still take notifications. A process with one key
   * shows no sign of a rotation, so it refuses no webhook for that.
   */
  function keepSealingIfBusy(error: unknown): never {
    if (!sealer.hasLaterKeys && isCode(error, GRPC.resourceExhausted, GRPC.deadlineExceeded))
      sealer.sealUntil(Date.now() + KEY_CONFIRMED_FOR);
    throw error;
  }

  /** The Schedule stands in for a store that is down, so that the outage refuses no webhook. */
  async function follow(): Promise<void> {
    const began = Date.now();
    const record = db && (await readInstallation(db).catch(() => undefined));
    if (!record)
      await client.connection
        .withDeadline(Date.now() + START_LIMITS.attemptMs, followSchedule)
        .catch(keepSealingIfBusy);
    else if (!sealer.useRecord(record)) {
      throw new Failure(
        'wrong_key',
        'The store is now sealed with a key that this process lacks. Give every process the same BILLHOOK_ENCRYPTION_KEY.',
        { permanent: true },
      );
    }
    sealer.sealUntil(began + KEY_CONFIRMED_FOR);
  }

  const confirm = (): Promise<void> => (confirming ??= follow().finally(() => (confirming = undefined)));

  await retryWhileBusy(client, confirm);
  const { broken, stop } = repeatCheck(everyMs, log, confirm);
  return { confirm, broken, stop: () => Promise.resolve().then(stop) };
}
