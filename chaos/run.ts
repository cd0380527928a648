/** One run: set the stage, raise the storm, wait for quiet, and hand what was seen to the oracle. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { ApiClient } from '../src/api/client.js';
import { createRandom, type Random } from '../src/simulator/random.js';
import { startReceiver } from '../src/simulator/receiver.js';
import { startRecurlySimulator } from '../src/simulator/recurly/simulator.js';
import { connectTemporal } from '../src/temporal/connect.js';
import { startCluster, type ClusterOptions, type Target } from './cluster.js';
import { createCourier, type Courier } from './courier.js';
import { injectFaults, type Faults } from './faults.js';
import { createLives, type Lives } from './lives.js';
import type { Answer, Observations } from './observations.js';
import { unfinishedWork } from './quiet.js';
import { blow, planKills } from './storm.js';

export interface Size {
  seed: number;
  notifications: number;
  kills: number;
}

export interface Outcome {
  seen: Observations;
  lives: Lives['counts'];
  notifications: Courier['counts'];
  faults: Faults['counts'];
  kills: Target[];
  /** What was still going on at the limit, if it never got quiet. */
  stall: string | undefined;
  complaints: string[];
}

type Surroundings = Omit<ClusterOptions, 'simulator'> & { signal: AbortSignal };

const QUIET_WITHIN_MS = 8 * 60_000;

export async function runChaos(size: Size, surroundings: Surroundings): Promise<Outcome> {
  const { onStop, signal, say } = surroundings;
  // Each part has its own numbers, so that the timing of one never shifts another's.
  const seeds = createRandom(size.seed);
  const newRandom = (): Random => createRandom(seeds() * 2 ** 32);

  const simulator = await startRecurlySimulator({ allowance: 100_000 });
  onStop(simulator.close);
  const receiver = await startReceiver();
  onStop(receiver.close);
  const lives = createLives(simulator.site, newRandom());
  const faults = injectFaults(simulator, receiver, newRandom());
  const installedAt = Date.now();

  say('Starting PostgreSQL, Temporal, an ingress, an API and two workers');
  const cluster = await startCluster({ ...surroundings, simulator });
  const { api } = cluster;
  const endpoint = { url: receiver.url, events: ['*'] };
  receiver.secret = (await api.call('POST', '/endpoints', { body: endpoint })).secret;
  say('Lives begin');

  const courier = createCourier(cluster.send, newRandom(), signal);
  const kills = planKills(size.kills, newRandom());
  const backlog = (): number => {
    const forwarded = new Set(faults.offered.flatMap(({ data }) => data.notification ?? []));
    return courier.counts.made - courier.counts.dropped - forwarded.size;
  };
  await blow({ ...size, lives, courier, cluster, backlog, kills, random: newRandom(), signal, say });
  faults.end();

  const lastChangeAt = new Date();
  const { client, close } = await connectTemporal({ address: cluster.temporalAddress }, 'billhook');
  onStop(close);
  const stall = await waitForQuiet(surroundings, async () =>
    courier.underWay() > 0 ? `${courier.underWay()} sends have had no 2xx` : unfinishedWork(client, api, lastChangeAt),
  );

  const seen = {
    ...(await readBack(api, [...lives.histories.keys()])),
    installedAt,
    histories: lives.histories,
    acknowledged: [...courier.acknowledged],
    offered: faults.offered,
    accepted: receiver.events,
  };
  const counts = { lives: lives.counts, notifications: courier.counts, faults: faults.counts };
  return { seen, ...counts, kills, stall, complaints: cluster.complaints() };
}

async function waitForQuiet(
  { signal, say }: Surroundings,
  unfinished: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const deadline = Date.now() + QUIET_WITHIN_MS;
  for (let round = 0; ; round++) {
    const work = await unfinished().catch((error: unknown) => `it cannot be asked (${String(error)})`);
    if (!work || Date.now() > deadline) return work;
    if (round % 10 === 0) say(`Waiting for quiet: ${work}`);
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
