/** The load: subscriptions keep changing, as fast as billhook takes it and now and then much faster. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../src/dev/fake-providers/random.js';
import type { Backlog } from './backlog.js';
import type { Customers } from './customers.js';
import { KINDS_OF_LEAVER, type Leavers } from './leavers.js';
import { KINDS_OF_OVERRIDE, type Operators } from './operators.js';
import type { RebatePayCustomers } from './rebatepay.js';
import type { Sender } from './sender.js';

export interface Load {
  customers: Customers;
  rebatePay: RebatePayCustomers;
  operators: Operators;
  leavers: Leavers;
  sender: Sender;
  backlog: Backlog;
  notifications: number;
  /** The load goes on past its number until the faults are over, so that none hits an idle system. */
  hasFaultsLeft: () => boolean;
  isImporting: () => boolean;
  random: Random;
  signal: AbortSignal;
  say: (line: string) => void;
}

/** Over a hundred are left once some have been dropped and some delayed. */
const BURST = 150;
const NOTIFICATIONS_PER_BURST = 450;
const NOTIFICATIONS_PER_OVERRIDE = 40;
const NOTIFICATIONS_PER_LEAVER = 55;
const REBATEPAY_SHARE_OF_STEPS = 0.35;

/** On a fast machine, the run would otherwise be over before a deadline or a reconcile came. */
const LEAST_MS_PER_NOTIFICATION = 60;

const IMPORT_WAIT_MS = 30_000;
const STUCK_AFTER_MS = 3 * 60_000;

export const accountsOf = ({ customers, rebatePay }: Pick<Load, 'customers' | 'rebatePay'>): string[] => [
  ...customers.accounts,
  ...[...customers.parents].flat().filter((code) => customers.histories.has(code)),
  ...rebatePay.accounts(),
];

/** Returns the number of bursts. */
export async function runLoad(load: Load): Promise<number> {
  const { customers, rebatePay, operators, sender, backlog, notifications, hasFaultsLeft, random, signal, say } = load;
  const bursts = Math.max(1, Math.round(notifications / NOTIFICATIONS_PER_BURST));
  // In notifications made by single steps, which the seed alone decides.
  const between = Math.max(50, notifications - bursts * BURST);
  const overrideEvery = between / Math.max(KINDS_OF_OVERRIDE, notifications / NOTIFICATIONS_PER_OVERRIDE);
  const leaverEvery = between / Math.max(KINDS_OF_LEAVER, notifications / NOTIFICATIONS_PER_LEAVER);
  const made = { notifications: 0, bursts: 0, overrides: 0, leavers: 0 };

  async function pause(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal });
    const due = customers.tick();
    if (due.length > 0) sender.send(due);
  }

  async function waitWhile(condition: () => boolean, limitMs: number): Promise<void> {
    const deadline = Date.now() + limitMs;
    while (condition() && Date.now() < deadline) await pause(250);
  }

  while (made.notifications < between || sender.counts.sent < notifications || hasFaultsLeft()) {
    if (made.bursts < bursts && made.notifications >= (between * (made.bursts + 0.5)) / bursts) {
      // Behind a backlog the import takes minutes, and the loss of data waits for it.
      await waitWhile(load.isImporting, IMPORT_WAIT_MS);
      made.bursts++;
      say('A burst of renewals');
      sender.send(customers.burst(BURST));
    }
    if (made.notifications >= made.overrides * overrideEvery && made.overrides * overrideEvery < between) {
      made.overrides++;
      operators.act(accountsOf(load));
      operators.deal(accountsOf(load));
    }
    if (made.notifications >= made.leavers * leaverEvery && made.leavers * leaverEvery < between) {
      made.leavers++;
      load.leavers.startNext();
    }
    const step = random() < REBATEPAY_SHARE_OF_STEPS ? rebatePay.step() : customers.step();
    sender.send(step);
    const steppedAt = Date.now();
    made.notifications += step.length;
    await pause(step.length * LEAST_MS_PER_NOTIFICATION);
    await waitWhile(() => !backlog.hasRoom(), STUCK_AFTER_MS);
    // So that the oracle gets to say what is wrong.
    if (Date.now() - steppedAt > STUCK_AFTER_MS) backlog.clear();
  }

  await pause(Math.max(0, customers.lastDeadline() - Date.now()));
  return bursts;
}
