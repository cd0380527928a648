/** The rough part of a run: lives go on while one process after another is killed. */
import { setTimeout as sleep } from 'node:timers/promises';
import { shuffled, type Random } from '../src/simulator/random.js';
import { targets, type Cluster, type Target } from './cluster.js';
import type { Courier } from './courier.js';
import type { Lives } from './lives.js';

export interface Storm {
  lives: Lives;
  courier: Courier;
  cluster: Cluster;
  /** How many notifications have been sent, and have not come out at the receiver yet. */
  backlog: () => number;
  notifications: number;
  kills: Target[];
  random: Random;
  signal: AbortSignal;
  say: (line: string) => void;
}

const MS_PER_NOTIFICATION = 150;

/** Lives wait for a slow machine: a starved development server spends itself on time-outs, and finishes nothing. */
const LARGEST_BACKLOG = 12;
const LONGEST_WAIT_MS = 30_000;

const LONGEST_OUTAGE_MS = 4000;

/** Every four kills hit each target once. */
export function planKills(count: number, random: Random): Target[] {
  const rounds = Array.from({ length: Math.ceil(count / targets.length) }, () => shuffled(targets, random));
  return rounds.flat().slice(0, count);
}

/** The notifications are cut into equal stretches, and each but the first begins with a kill. */
export async function blow(storm: Storm): Promise<void> {
  const { lives, courier, cluster, backlog, notifications, kills, random, signal, say } = storm;
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal });
  const tick = (): void => {
    const due = lives.tick();
    if (due.length > 0) courier.carry({ notifications: due, ofReplacement: [] });
  };
  let made = 0;

  async function letItCatchUp(): Promise<void> {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    while (backlog() > LARGEST_BACKLOG && Date.now() < deadline) await pause(100);
  }

  async function liveUntil(goal: number): Promise<void> {
    while (made < goal) {
      tick();
      const happening = lives.step();
      courier.carry(happening);
      const count = happening.notifications.length + happening.ofReplacement.length;
      made += count;
      await pause(count * MS_PER_NOTIFICATION);
      await letItCatchUp();
    }
  }

  async function killAndRestart(target: Target): Promise<void> {
    // Just after a step, while its notifications are on their way through.
    await pause(random() * 500);
    const restart = await cluster.kill(target);
    say(`kill -9 ${target}`);
    await pause(random() * LONGEST_OUTAGE_MS);
    await restart();
    say(`${target} is back`);
  }

  for (const [index, target] of [undefined, ...kills].entries()) {
    const stretch = [liveUntil((notifications * (index + 1)) / (kills.length + 1))];
    if (target) stretch.push(killAndRestart(target));
    // A restart under way must end before anything is cleared up.
    await Promise.allSettled(stretch);
    await Promise.all(stretch);
    say(`${courier.counts.made} notifications made, ${courier.acknowledged.size} acknowledged`);
  }

  await pause(Math.max(0, lives.lastDeadline() - Date.now()));
  tick();
}
