/** Seals everything again with the first key, until nothing in the store or in Temporal needs another. */
import { setTimeout as sleep } from 'node:timers/promises';
import { cancellationSignal } from '@temporalio/activity';
import type { RekeyProgress } from '../../workflows/messages.js';
import type { AccountRef } from '../billing/model.js';
import { MINUTE, SECOND } from '../billing/time.js';
import { Failure } from '../failure.js';
import { KEY_CONFIRMED_FOR } from '../seal.js';
import { readInstallation, updateInstallation } from '../store/installation.js';
import { resealPage, SEALED_COLUMNS } from '../store/reseal.js';
import { inputsOf } from '../temporal/inputs.js';
import { joinSchedule, marksOf, type Fingerprints } from '../temporal/schedule.js';
import { recheckOverride } from '../temporal/start.js';
import type { Deps } from './deps.js';
import { giveWayToNotifications } from './give-way.js';

export interface Checkpoint extends RekeyProgress {
  /** Every process has stopped sealing with the old keys. */
  retired?: boolean;
  pass: number;
  column: number;
  position: number;
  resealedInPass: number;
}

export const START: Checkpoint = { pass: 1, column: 0, position: 0, resealedInPass: 0, resealed: 0, heldByTemporal: 0 };

/** Time for a value that was sealed at the last moment to be committed, or to appear in Temporal's lists. */
const IN_FLIGHT_FOR = 30 * SECOND;

/** Pass 1 covers existing rows. Pass 2 covers the rows that running workflows wrote meanwhile. Pass 3 must find nothing. */
const MOST_PASSES = 3;

export async function rekey(deps: Deps, from: Checkpoint, save: (reached: Checkpoint) => void): Promise<RekeyProgress> {
  const at = from.retired ? { ...from } : await retireOldKeys(deps);
  save({ ...at });
  for (;;) {
    for (let column; (column = SEALED_COLUMNS[at.column]);) {
      cancellationSignal().throwIfAborted();
      await giveWayToNotifications(deps.db);
      const { resealed, reached } = await resealPage(deps, column, at.position);
      at.resealed += resealed;
      at.resealedInPass += resealed;
      at.position = reached ?? 0;
      if (reached === null) at.column++;
      save({ ...at });
    }
    // Only a pass that began with nothing left in Temporal can show that nothing is left at all.
    if (at.pass > 1 && at.resealedInPass === 0) break;
    if (at.pass === MOST_PASSES) {
      const cure =
        'Upgrade every process, the ingress too, and restart it with the new key first. Then run `billhook rekey` again.';
      throw new Failure('old_key_in_use', `Some process still seals with an old key. ${cure}`, { permanent: true });
    }
    while ((at.heldByTemporal = await countHeldByTemporal(deps)) > 0) {
      save({ ...at });
      await sleep(2 * SECOND, undefined, { signal: cancellationSignal() });
    }
    Object.assign(at, { pass: at.pass + 1, column: 0, resealedInPass: 0 });
  }
  // Last of all, so that no process starts without a key that is still needed.
  await changeKeyRecord(deps, deps.sealer.reseal);
  return { resealed: at.resealed, heldByTemporal: 0 };
}

/**
 * An idle process shows no sign of which key it would seal with, so nothing can be looked for. Instead, each process
 * either reads the new record within `KEY_CONFIRMED_FOR`, or stops sealing.
 */
async function retireOldKeys(deps: Deps): Promise<Checkpoint> {
  if (deps.sealer.hasLaterKeys) {
    await changeKeyRecord(deps, deps.sealer.retireLaterKeys);
    await sleep(KEY_CONFIRMED_FOR + IN_FLIGHT_FOR, undefined, { signal: cancellationSignal() });
  }
  return { ...START, retired: true };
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
  const readMarks = async (): Promise<Fingerprints> => {
    const installation = await readInstallation(db);
    return marksOf(installation, installation.id);
  };
  await joinSchedule(client, sealer, readMarks, 15 * MINUTE, false);
}
