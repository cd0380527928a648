/** Causes one fault after another, spread evenly over the load. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../src/dev/fake-providers/random.js';
import { eraseTemporal } from './data-loss.js';
import { causePassingFault, type Fault } from './faults.js';
import type { DataLoss, Restore } from './observations.js';
import { backUpAndRestore } from './restore.js';
import type { Parts, RunOptions } from './start.js';

/** The rest is for recovery, which then overlaps with the load instead of following it. */
const SHARE_OF_LOAD = 0.85;

/** One workflow of each type is terminated for this many faults. */
const FAULTS_PER_TERMINATION = 8;

export interface Disturbance {
  faults: Fault[];
  /** How much of the load has been sent, from 0 to 1. */
  progress: () => number;
  onRestore: (restore: Restore) => void;
  random: Random;
}

/** For each loss of data, returns the function that finds out what was lost. */
export async function causeFaults(
  parts: Parts,
  { faults, progress, onRestore, random }: Disturbance,
  options: RunOptions,
): Promise<(() => Promise<DataLoss>)[]> {
  const { cluster, sender, backlog, terminator } = parts;
  const { signal, say } = options;
  const losses: (() => Promise<DataLoss>)[] = [];
  const left = [...faults];
  const check = { isOver: false };
  // The check is terminated only if a loss of data will start another. Otherwise workflows would be missing for a day.
  const checking =
    faults.includes('erase temporal') &&
    terminator.strikeWorkflowCheck(signal).then(
      (came) => (check.isOver = came),
      () => false,
    );

  /** The loss of data, and the restore after it, let other faults go first while the import is under way. */
  async function takeNext(): Promise<Fault | undefined> {
    const ready = left.findIndex((fault) => check.isOver || (fault !== 'erase temporal' && fault !== 'restore backup'));
    if (ready < 0 && !(await checking)) throw new Error('No check of the workflows followed the import.');
    return left.splice(Math.max(0, ready), 1)[0];
  }

  for (const index of faults.keys()) {
    while (progress() < (SHARE_OF_LOAD * (index + 0.5)) / faults.length) await sleep(250, undefined, { signal });
    // Work is flowing again by then.
    await sleep(2000 + random() * 2000, undefined, { signal });
    if (index % FAULTS_PER_TERMINATION === 2) terminator.wantEach();
    const fault = await takeNext();
    if (!fault) break;

    say(`${fault} (${index + 1} of ${faults.length}; ${sender.acknowledged.size} notifications acknowledged)`);
    if (fault === 'erase temporal') {
      losses.push(await eraseTemporal(parts));
      backlog.clear();
    } else if (fault === 'restore backup') {
      onRestore(await backUpAndRestore(parts, options));
      backlog.clear();
    } else await causePassingFault(cluster, fault, random);
  }
  return losses;
}
