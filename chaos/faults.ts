/** The faults of process and storage: their order, and how each is caused and ended. */
import { setTimeout as sleep } from 'node:timers/promises';
import { shuffled, type Random } from '../src/dev/fake-providers/random.js';
import type { Cluster } from './cluster.js';

const PASSING = [
  'kill ingress',
  'kill worker',
  'kill api',
  'kill postgres',
  'freeze postgres',
  'read-only postgres',
  'kill temporal',
] as const;

/** A restore recovers from Temporal's histories, so Temporal must not lose its data between the backup and the recovery. */
const ONCE = ['erase temporal', 'restore backup'] as const;

export const faultKinds = [...PASSING, ...ONCE] as const;
export type Fault = (typeof faultKinds)[number];

/** Nothing moves while Temporal starts, so it is hit less often. The API holds no work. */
const ROUND: Fault[] = [...PASSING, 'kill ingress', 'kill worker', 'kill postgres', 'freeze postgres'];

const LONGEST_OUTAGE_MS = 2000;

/** Longer than a local activity may take. */
const LONGEST_FREEZE_MS = 7000;
const READ_ONLY_MS = { least: 3000, most: 8000 };

/**
 * The first nine are one of each. Temporal is erased and the backup restored only once, and early, since the full
 * comparison that follows each would also heal what another fault had left wrong.
 */
export function planFaults(count: number, random: Random): Fault[] {
  const rounds = Array.from({ length: Math.ceil(count / ROUND.length) }, () => shuffled(ROUND, random));
  return [...shuffled(PASSING, random), ...ONCE, ...rounds.flat()].slice(0, count);
}

/** Resolves once the part is running again. Nothing is done for billhook beyond that. */
export async function causePassingFault(
  cluster: Cluster,
  fault: (typeof PASSING)[number],
  random: Random,
): Promise<void> {
  if (fault === 'freeze postgres') {
    const thaw = cluster.freezePostgres();
    await sleep(1000 + random() * (LONGEST_FREEZE_MS - 1000));
    thaw();
    return;
  }
  if (fault === 'read-only postgres') {
    await cluster.setReadOnly(true);
    await sleep(READ_ONLY_MS.least + random() * (READ_ONLY_MS.most - READ_ONLY_MS.least));
    await cluster.setReadOnly(false);
    return;
  }
  const restart = await cluster.kill(TARGETS[fault]);
  await sleep(random() * LONGEST_OUTAGE_MS);
  await restart();
}

const TARGETS = {
  'kill ingress': 'ingress',
  'kill worker': 'worker',
  'kill api': 'api',
  'kill postgres': 'postgres',
  'kill temporal': 'temporal',
} as const;
