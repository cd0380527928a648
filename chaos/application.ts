/** The application, which keeps asking who has access: often while the store is incomplete, and otherwise now and then. */
import { setTimeout as sleep } from 'node:timers/promises';
import { pick, type Random } from '../src/dev/fake-providers/random.js';
import type { Cluster } from './cluster.js';
import type { Answer, Told } from './observations.js';
import { providerOf } from './rebatepay.js';

export interface Application {
  reads: Told[];
  counts: { unanswered: number; duringImport: number; answeredDuringImport: number };
  /** While the store recovers from a restore, half of the reads are for these accounts. */
  concerned: string[];
  /** Resolves to `undefined` if billhook gave no answer. */
  read: (account: string) => Promise<Answer | undefined>;
  /** Reads every second. Resolves to false if `ended` aborts before an answer passes the test. */
  readUntil: (account: string, test: (answer: Answer) => boolean, ended: AbortSignal) => Promise<boolean>;
  /** Resolves once `ended` has aborted, and the last read is over. */
  keepReading: (accounts: () => string[], ended: AbortSignal) => Promise<void>;
}

/** The run keeps these up to date. */
export interface Phase {
  isImporting: boolean;
  isRecovering: boolean;
}

const MOST_AT_ONCE = 8;

export async function readAccess(cluster: Cluster, account: string): Promise<Told> {
  const from = Date.now();
  const params = { provider: providerOf(account), code: account };
  const answer = (await cluster.api().call('GET', '/accounts/{provider}/{code}/access', { params })) as Answer;
  return { account, from, to: Date.now(), answer };
}

export function createApplication(cluster: Cluster, phase: Phase, random: Random): Application {
  const reads: Told[] = [];
  const concerned: string[] = [];
  const counts = { unanswered: 0, duringImport: 0, answeredDuringImport: 0 };

  async function read(account: string): Promise<Answer | undefined> {
    const duringImport = phase.isImporting;
    const told = await readAccess(cluster, account).catch(() => undefined);
    if (told) reads.push(told);
    else counts.unanswered++;
    if (duringImport) counts.duringImport++;
    if (duringImport && told) counts.answeredDuringImport++;
    return told?.answer;
  }

  async function readUntil(account: string, test: (answer: Answer) => boolean, ended: AbortSignal): Promise<boolean> {
    while (!ended.aborted) {
      const answer = await read(account);
      if (answer && test(answer)) return true;
      await sleep(1000);
    }
    return false;
  }

  async function keepReading(accounts: () => string[], ended: AbortSignal): Promise<void> {
    const underWay = new Set<Promise<unknown>>();
    while (!ended.aborted) {
      if (underWay.size < MOST_AT_ONCE) {
        const account = pick(phase.isRecovering && random() < 0.5 ? concerned : accounts(), random);
        const reading: Promise<unknown> = read(account).then(() => underWay.delete(reading));
        underWay.add(reading);
      }
      await sleep(phase.isImporting || phase.isRecovering ? 100 : 300);
    }
    await Promise.all(underWay);
  }

  return { reads, counts, concerned, read, readUntil, keepReading };
}
