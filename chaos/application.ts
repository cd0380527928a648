/** The application, which keeps asking who has access: often during the import, and now and then afterwards. */
import { setTimeout as sleep } from 'node:timers/promises';
import { pick, type Random } from '../src/dev/fake-providers/random.js';
import type { Cluster } from './cluster.js';
import type { Answer, Told } from './observations.js';
import { providerOf } from './rebatepay.js';

export interface Application {
  reads: Told[];
  counts: { unanswered: number; duringImport: number; answeredDuringImport: number };
  /** Resolves once `ended` has aborted, and the last read is over. */
  keepReading: (accounts: () => string[], ended: AbortSignal) => Promise<void>;
}

const MOST_AT_ONCE = 8;

export async function readAccess(cluster: Cluster, account: string): Promise<Told> {
  const from = Date.now();
  const params = { provider: providerOf(account), code: account };
  const answer = (await cluster.api().call('GET', '/accounts/{provider}/{code}/access', { params })) as Answer;
  return { account, from, to: Date.now(), answer };
}

export function createApplication(cluster: Cluster, isImporting: () => boolean, random: Random): Application {
  const reads: Told[] = [];
  const counts = { unanswered: 0, duringImport: 0, answeredDuringImport: 0 };

  async function read(account: string): Promise<void> {
    const duringImport = isImporting();
    const told = await readAccess(cluster, account).catch(() => undefined);
    if (told) reads.push(told);
    else counts.unanswered++;
    if (duringImport) counts.duringImport++;
    if (duringImport && told) counts.answeredDuringImport++;
  }

  async function keepReading(accounts: () => string[], ended: AbortSignal): Promise<void> {
    const underWay = new Set<Promise<unknown>>();
    while (!ended.aborted) {
      if (underWay.size < MOST_AT_ONCE) {
        const reading: Promise<unknown> = read(pick(accounts(), random)).then(() => underWay.delete(reading));
        underWay.add(reading);
      }
      await sleep(isImporting() ? 100 : 300);
    }
    await Promise.all(underWay);
  }

  return { reads, counts, keepReading };
}
