/** One run: start the cluster, drive load through it with kills, wait until it is idle, and collect what the oracle checks. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { ApiClient } from '../src/api/client.js';
import { createRandom, type Random } from '../src/simulator/random.js';
import { startReceiver } from '../src/simulator/receiver.js';
import { startRecurlySimulator } from '../src/simulator/recurly/simulator.js';
import { connectTemporal } from '../src/temporal/connect.js';
import { startCluster, type ClusterOptions, type Target } from './cluster.js';
import { createSender, type Sender } from './sender.js';
import { injectFaults, type Faults } from './faults.js';
import { createCustomers, type Customers } from './customers.js';
import type { Answer, Observations } from './observations.js';
import { unfinishedWork } from './idle.js';
import { runLoad, planKills } from './load.js';

export interface Size {
  seed: number;
  notifications: number;
  kills: number;
}

export interface Outcome {
  seen: Observations;
  customers: Customers['counts'];
  notifications: Sender['counts'];
  faults: Faults['counts'];
  kills: Target[];
  /** What was still going on at the limit, if it never became idle. */
  stall: string | undefined;
  warnings: string[];
}

type RunOptions = Omit<ClusterOptions, 'simulator'> & { signal: AbortSignal };

const IDLE_WITHIN_MS = 8 * 60_000;

export async function runChaos(size: Size, options: RunOptions): Promise<Outcome> {
  const { onStop, signal, say } = options;
  // Each part has its own random numbers, so that the timing of one never shifts another's.
  const seeds = createRandom(size.seed);
  const newRandom = (): Random => createRandom(seeds() * 2 ** 32);

  const simulator = await startRecurlySimulator({ allowance: 100_000 });
  onStop(simulator.close);
  const receiver = await startReceiver();
  onStop(receiver.close);
  const customers = createCustomers(simulator.site, newRandom());
  const faults = injectFaults(simulator, receiver, newRandom());
  const installedAt = Date.now();

  say('Starting PostgreSQL, Temporal, an ingress, an API and two workers');
  const cluster = await startCluster({ ...options, simulator });
  const { api } = cluster;
  const endpoint = { url: receiver.url, events: ['*'] };
  receiver.secret = (await api.call('POST', '/endpoints', { body: endpoint })).secret;
  say('Customers start subscribing');

  const sender = createSender(cluster.send, newRandom(), signal);
  const kills = planKills(size.kills, newRandom());
  const backlog = (): number => {
    const forwarded = new Set(faults.offered.flatMap(({ data }) => data.notification ?? []));
    return sender.counts.made - sender.counts.dropped - forwarded.size;
  };
  await runLoad({ ...size, customers, sender, cluster, backlog, kills, random: newRandom(), signal, say });
  faults.end();

  const lastChangeAt = new Date();
  const { client, close } = await connectTemporal({ address: cluster.temporalAddress }, 'billhook');
  onStop(close);
  const stall = await waitUntilIdle(options, async () =>
    sender.underWay() > 0 ? `${sender.underWay()} sends have had no 2xx` : unfinishedWork(client, api, lastChangeAt),
  );

  const seen = {
    ...(await readBack(api, [...customers.histories.keys()])),
    installedAt,
    histories: customers.histories,
    acknowledged: [...sender.acknowledged],
    offered: faults.offered,
    accepted: receiver.events,
  };
  const counts = { customers: customers.counts, notifications: sender.counts, faults: faults.counts };
  return { seen, ...counts, kills, stall, warnings: cluster.warnings() };
}

async function waitUntilIdle(
  { signal, say }: RunOptions,
  unfinished: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const deadline = Date.now() + IDLE_WITHIN_MS;
  for (let round = 0; ; round++) {
    const work = await unfinished().catch((error: unknown) => `it cannot be asked (${String(error)})`);
    if (!work || Date.now() > deadline) return work;
    if (round % 10 === 0) say(`Waiting until idle: ${work}`);
    await sleep(1000, undefined, { signal });
  }
}

async function readBack(api: ApiClient, accounts: string[]): Promise<Pick<Observations, 'recorded' | 'answers'>> {
  const recorded: Observations['recorded'] = [];
  for await (const record of api.each('GET', '/notifications')) recorded.push(record);
  const answers = new Map<string, Answer>();
  for (const code of accounts) {
    const params = { provider: 'recurly', code } as const;
    answers.set(code, (await api.call('GET', '/accounts/{provider}/{code}/access', { params })) as Answer);
  }
  return { recorded, answers };
}
