/** The load: subscriptions keep changing while one process after another is killed. */
import { setTimeout as sleep } from 'node:timers/promises';
import { shuffled, type Random } from '../src/simulator/random.js';
import { targets, type Cluster, type Target } from './cluster.js';
import type { Sender } from './sender.js';
import type { Customers } from './customers.js';

export interface Load {
  customers: Customers;
  sender: Sender;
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

/** The load waits for a slow machine: a starved development server spends itself on time-outs, and finishes nothing. */
const LARGEST_BACKLOG = 12;
const LONGEST_WAIT_MS = 30_000;

const LONGEST_OUTAGE_MS = 4000;

/** Every four kills hit each target once. */
export function planKills(count: number, random: Random): Target[] {
  const rounds = Array.from({ length: Math.ceil(count / targets.length) }, () => shuffled(targets, random));
  return rounds.flat().slice(0, count);
}

/** The notifications are cut into equal stretches, and each but the first begins with a kill. */
export async function runLoad(load: Load): Promise<void> {
  const { customers, sender, cluster, backlog, notifications, kills, random, signal, say } = load;
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal });
  const tick = (): void => {
    const due = customers.tick();
    if (due.length > 0) sender.send({ notifications: due, ofReplacement: [] });
  };
  let made = 0;

  async function letItCatchUp(): Promise<void> {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    while (backlog() > LARGEST_BACKLOG && Date.now() < deadline) await pause(100);
  }

  async function stepUntil(goal: number): Promise<void> {
    while (made < goal) {
      tick();
      const step = customers.step();
      sender.send(step);
      const count = step.notifications.length + step.ofReplacement.length;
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
    const stretch = [stepUntil((notifications * (index + 1)) / (kills.length + 1))];
    if (target) stretch.push(killAndRestart(target));
    // A restart under way must end before anything is cleared up.
    await Promise.allSettled(stretch);
    await Promise.all(stretch);
    say(`${sender.counts.made} notifications made, ${sender.acknowledged.size} acknowledged`);
  }

  await pause(Math.max(0, customers.lastDeadline() - Date.now()));
  tick();
}
