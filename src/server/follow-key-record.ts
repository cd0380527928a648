/** Reads the key record regularly, so that a process seals only with a key that the installation still uses. */
import { workflowIds } from '../../workflows/messages.js';
import { Failure } from '../runtime/failure.js';
import { KEY_CONFIRMED_FOR } from '../runtime/seal.js';
import { readInstallation } from '../store/installation.js';
import type { Db } from '../store/open.js';
import { isTooBusy, START_LIMITS } from '../temporal/busy.js';
import { assertSameFingerprints, joinSchedule, marksOf, readSchedule } from '../temporal/schedule.js';
import { waitForTemporal } from '../temporal/wait.js';
import type { ProcessDeps } from './config/process.js';

/**
 * Resolves after the first read, with a function that reads the record now. Callers that ask at once share one read. The
 * process breaks down if it has none of the keys that are still in use.
 */
export async function followKeyRecord(
  { settings, client, sealer, log, stops }: ProcessDeps,
  db: Db | undefined,
): Promise<() => Promise<void>> {
  const everyMs = settings.BILLHOOK_RECONCILE_EVERY;
  // If an ingress created the Schedule, its key record is a guess. The record is trusted only once a process with a
  // store has joined the Schedule.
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
   * Under a backlog, Temporal can be too busy to read a Schedule while it still accepts notifications. A process with
   * only one key then keeps sealing rather than refuse webhooks, unless a `rekey` to another key has been started.
   */
  async function keepSealingIfBusy(error: unknown): Promise<never> {
    if (sealer.hasLaterKeys || !isTooBusy(error)) throw error;
    const began = Date.now();
    const [any, own] = [`${workflowIds.job('rekey')}:`, workflowIds.job('rekey', sealer.fingerprint)];
    const { count } = await client.connection.withDeadline(began + START_LIMITS.attemptMs, () =>
      client.workflow.count(`WorkflowId STARTS_WITH "${any}" AND WorkflowId != "${own}"`),
    );
    if (count === 0) sealer.sealUntil(began + KEY_CONFIRMED_FOR);
    throw error;
  }

  /** If the store is down, the record is read from the Schedule, so that no webhook is refused during the outage. */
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

  await waitForTemporal({ client, log, stops }, confirm);
  stops.repeat(everyMs, confirm);
  return confirm;
}
