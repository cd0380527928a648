/** Seals everything again with the first key, until nothing in the store or in Temporal needs another. */
import { setTimeout as sleep } from 'node:timers/promises';
import { cancellationSignal } from '@temporalio/activity';
import type { AccountRef } from '../billing/model.js';
import { MINUTE, SECOND } from '../billing/time.js';
import { Failure } from '../runtime/failure.js';
import { KEY_CONFIRMED_FOR } from '../runtime/seal.js';
import { readInstallation, updateInstallation } from '../store/installation.js';
import { resealPage, SEALED_COLUMNS } from '../store/reseal.js';
import { inputsOf } from '../temporal/inputs.js';
import { joinSchedule, marksOf } from '../temporal/schedule.js';
import { recheckOverride } from '../temporal/start.js';
import type { Deps } from '../delivery/deps.js';
import { count } from '../runtime/words.js';
import type { Job, StepResult } from './job.js';

interface Cursor {
  pass: number;
  /** An index into `SEALED_COLUMNS`. Past the last column, the pass is over. */
  column: number;
  position: number;
  resealedInPass: number;
  resealed: number;
}

/** Time for a value that was sealed at the last moment to be committed, or to appear in Temporal's lists. */
const IN_FLIGHT_FOR = 30 * SECOND;

/** Pass 1 covers existing rows. Pass 2 covers the rows that running workflows wrote meanwhile. Pass 3 must find nothing. */
const MOST_PASSES = 3;

/** The subject is the fingerprint of the key to seal with. */
export const rekey: Job<Cursor> = {
  name: 'rekey',
  summary: 'Seal everything with the first key',
  neverRepeats: true,
  command: () => 'billhook rekey',
  async step(deps, at, { subject }) {
    if (deps.sealer.fingerprint !== subject)
      throw new Failure(
        'wrong_key',
        'A worker has another key first in BILLHOOK_ENCRYPTION_KEY than the API. Restart it.',
      );
    if (!at) {
      await retireOldKeys(deps);
      return goOn({ pass: 1, column: 0, position: 0, resealedInPass: 0, resealed: 0 });
    }

    const column = SEALED_COLUMNS[at.column];
    if (column) {
      const { resealed, reached } = await resealPage(deps, column, at.position);
      const counted = { resealed: at.resealed + resealed, resealedInPass: at.resealedInPass + resealed };
      return goOn({ ...at, ...counted, position: reached ?? 0, column: reached === null ? at.column + 1 : at.column });
    }

    // Only a pass that began with nothing left in Temporal can show that nothing is left at all.
    if (at.pass > 1 && at.resealedInPass === 0) {
      // Last of all, so that no process starts without a key that is still needed.
      await changeKeyRecord(deps, deps.sealer.reseal);
      return { progress: goOn(at).progress };
    }
    if (at.pass === MOST_PASSES) {
      const cure =
        'Upgrade every process, the ingress too, and restart it with the new key first. Then run `billhook rekey` again.';
      throw new Failure('old_key_in_use', `Some process still seals with an old key. ${cure}`, { permanent: true });
    }
    const held = await countHeldByTemporal(deps);
    if (held === 0) return goOn({ ...at, pass: at.pass + 1, column: 0, resealedInPass: 0 });
    await sleep(2 * SECOND, undefined, { signal: cancellationSignal() });
    return goOn(at, held);
  },
};

function goOn(next: Cursor, heldByTemporal = 0): StepResult<Cursor> {
  const { pass, column, resealed } = next;
  const held =
    heldByTemporal > 0 ? `; Temporal still holds ${count(heldByTemporal, 'running workflow')} under an old key` : '';
  // Most runs end after the second pass.
  const share = Math.min(1, (pass - 1 + column / SEALED_COLUMNS.length) / 2);
  return {
    next,
    progress: { text: `Sealed ${count(resealed, 'value')} again${held}`, share, counts: { resealed, heldByTemporal } },
  };
}

/**
 * An idle process shows no sign of which key it would seal with, so nothing can be looked for. Instead, each process
 * either reads the new record within `KEY_CONFIRMED_FOR`, or stops sealing.
 */
async function retireOldKeys(deps: Deps): Promise<void> {
  if (!deps.sealer.hasLaterKeys) return;
  await changeKeyRecord(deps, deps.sealer.retireLaterKeys);
  await sleep(KEY_CONFIRMED_FOR + IN_FLIGHT_FOR, undefined, { signal: cancellationSignal() });
}

/**
 * The running workflows whose input is sealed with an old key. An override's may run for years, so it is started
 * again. A finished workflow's input is read only after the restore of a backup, which needs the key of its own day.
 */
async function countHeldByTemporal({ client, sealer }: Deps): Promise<number> {
  const query =
    'WorkflowType IN ("routeNotification", "reconcileAccount", "holdOverride") AND ExecutionStatus = "Running"';
  let held = 0;
  for await (const { type, input } of inputsOf(client, query)) {
    const resealed = sealer.reseal(JSON.stringify(input ?? null));
    if (resealed === JSON.stringify(input ?? null)) continue;
    if (type === 'holdOverride')
      await recheckOverride(client, JSON.parse(resealed) as AccountRef, 'TERMINATE_EXISTING');
    else held++;
  }
  return held;
}

/** Returns once both the store and the Schedule have the changed record. */
async function changeKeyRecord({ db, client, sealer }: Deps, change: (sealed: string) => string): Promise<void> {
  const { sealedDigestKey } = await readInstallation(db);
  await updateInstallation(db, { sealedDigestKey: sealedDigestKey && change(sealedDigestKey) });
  await joinSchedule(client, sealer, async () => marksOf(await readInstallation(db)), 15 * MINUTE, false);
}
