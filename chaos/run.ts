/** One run: drive load and faults through billhook, wait until it is idle, and collect what the oracle checks. */
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { readAccess } from './application.js';
import { readHistories, readTables } from './contents.js';
import { causeFaults } from './disturb.js';
import { planFaults, type Fault } from './faults.js';
import { readFollowers } from './followers.js';
import { runningWorkflows, unfinishedWork } from './idle.js';
import { accountsOf, runLoad } from './load.js';
import type { DataLoss, Observations, ReceivedEvent, Restore } from './observations.js';
import { hasRecovered } from './restore.js';
import { startParts, type Parts, type RunOptions } from './start.js';

export interface Size {
  seed: number;
  notifications: number;
  faults: number;
}

export interface Outcome {
  seen: Observations;
  parts: Parts;
  faults: Fault[];
  bursts: number;
  /** What was still going on at the limit, if it never became idle. */
  stall: string | undefined;
}

const IDLE_WITHIN_MS = 5 * 60_000;

export async function runChaos(size: Size, options: RunOptions): Promise<Outcome> {
  const failing = new AbortController();
  const signal = AbortSignal.any([options.signal, failing.signal]);
  const parts = await startParts(size.seed, { ...options, signal });
  const { cluster, client, sender, backlog, operators, leavers, terminator, application, phase, newRandom } = parts;
  const { say } = options;
  const now: { faultsLeft: boolean; restore?: Restore } = { faultsLeft: true };
  const isImporting = (): boolean => phase.isImporting;
  const faults = planFaults(size.faults, newRandom());

  async function watch(): Promise<void> {
    await backlog.update((id) => sender.acknowledged.has(id));
    if (!phase.isImporting || !(await cluster.api().call('GET', '/status')).import.finishedAt) return;
    phase.isImporting = false;
    say('The import has finished');
  }

  function onRestore(restore: Restore): void {
    now.restore = restore;
    phase.isRecovering = true;
  }

  async function watchRecovery(): Promise<void> {
    if (!phase.isRecovering || !now.restore || !(await hasRecovered(cluster))) return;
    now.restore.recoveredAt = Date.now();
    phase.isRecovering = false;
    say('The recovery from the restore has finished');
  }

  say('Customers start subscribing');
  const loadEnded = new AbortController();
  const duringLoad = AbortSignal.any([signal, loadEnded.signal]);
  const inTheBackground = [
    application.keepReading(
      () => [...accountsOf(parts), ...[...operators.requests, ...leavers.erasures].map(({ account }) => account)],
      duringLoad,
    ),
    repeat(watchRecovery, 1000, duringLoad),
    repeat(watch, 1000, duringLoad),
    repeat(terminator.strike, 2000, duringLoad),
  ];
  const progress = (): number => sender.counts.sent / size.notifications;
  const hasFaultsLeft = (): boolean => now.faultsLeft;
  const work = [
    causeFaults(parts, { faults, progress, onRestore, random: newRandom() }, { ...options, signal }).finally(
      () => (now.faultsLeft = false),
    ),
    runLoad({ ...parts, ...size, hasFaultsLeft, isImporting, random: newRandom(), signal, say }),
  ] as const;
  // A restart under way must end before anything is cleared up.
  await Promise.all(work.map((each) => each.catch((error: unknown) => failing.abort(error))));
  signal.throwIfAborted();
  const [lostData, bursts] = await Promise.all(work);
  parts.misbehavior.end();
  // The application goes on reading, since the recovery is when a payer could be denied.
  const recovering = await waitUntilIdle(options, () =>
    Promise.resolve(phase.isRecovering ? 'the recovery from the restore has not finished' : undefined),
  );
  loadEnded.abort();
  await Promise.all([...inTheBackground, operators.settled(), leavers.settled()]);

  const lastChangeAt = new Date();
  const stall = await waitUntilIdle(options, async () =>
    sender.underWay() > 0
      ? `${sender.underWay()} sends have had no 2xx`
      : unfinishedWork(client, cluster.api(), lastChangeAt),
  );
  // Opening the lost data starts a second Temporal server, which may time out beside a busy one.
  const losses = await Promise.all(lostData.map((look) => look()));
  say('Reading the answers, the tables and the histories');
  const seen = await observe(parts, losses, now.restore);
  return { seen, parts, faults, bursts, stall: recovering ?? stall };
}

/** A failure is expected while a part is down. */
async function repeat(work: () => Promise<void>, everyMs: number, ended: AbortSignal): Promise<void> {
  while (!ended.aborted) await Promise.allSettled([work(), sleep(everyMs)]);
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

async function observe(parts: Parts, losses: DataLoss[], restore: Restore | undefined): Promise<Observations> {
  const { cluster, client, customers, rebatePay, operators } = parts;
  const histories = new Map([...customers.histories, ...rebatePay.histories]);
  const accounts = new Set([...histories.keys(), ...operators.requests.map(({ account }) => account)]);
  const lastReads = await pMap(accounts, (account) => readAccess(cluster, account), { concurrency: 4 });

  const inLargePages = { query: { limit: 1000 } };
  const recorded: Observations['recorded'] = [];
  for await (const record of cluster.api().each('GET', '/notifications', inLargePages)) recorded.push(record);
  const published: ReceivedEvent[] = [];
  for await (const event of cluster.api().each('GET', '/events', inLargePages)) published.push(event as ReceivedEvent);

  return {
    ...{ histories, losses, restore, recorded, published },
    erasures: parts.leavers.erasures,
    features: parts.features,
    installedAt: parts.installedAt,
    parents: customers.parents,
    rebatePaySteps: rebatePay.steps,
    overrides: operators.requests,
    deals: operators.deals,
    acknowledged: [...parts.sender.acknowledged.values()],
    terminations: parts.terminator.done,
    reads: [...parts.application.reads, ...lastReads],
    offered: parts.misbehavior.offered,
    accepted: parts.receiver.events,
    answers: new Map(lastReads.map(({ account, answer }) => [account, answer])),
    running: await runningWorkflows(client, 'subscriptionLifecycle'),
    followers: await readFollowers(client),
    stored: [
      ...(await readTables(cluster.databaseUrl(), cluster.sealer)),
      ...(await readHistories(client, cluster.sealer)),
    ],
  };
}
