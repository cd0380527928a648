/** A long queue to a quick receiver: billhook, pg-boss and a plain loop send the same events. */
import assert from 'node:assert/strict';
import type { Bench } from '../bench.js';
import { replyOf } from '../billhook.js';
import { countRows } from '../deployment.js';
import { addEndpoint, type Endpoint } from '../endpoint.js';
import { startMeter, untilJobsEnd } from '../executions.js';
import { clock, median, untilCount } from '../load.js';
import type { Tuning } from '../peers/process.js';
import { PLAIN_LOOP, startPeers, type Peers } from '../peers/start.js';
import { figure, type Row } from '../report.js';
import { say } from '../rig.js';
import { seedAccounts } from '../seed.js';
import { startService, type Service } from '../service.js';

const MOST_TIMES_PLAIN = 2;
export const MOST_TRANSITIONS = 0.05;
const ROUNDS = 3;

const TUNINGS: Tuning[] = [
  { workers: 4, batchSize: 250, openRequests: 8 },
  { workers: 2, batchSize: 1000, openRequests: 16 },
  { workers: 2, batchSize: 2500, openRequests: 32 },
];

async function setPaused({ api }: Service, { id }: Endpoint, paused: boolean): Promise<void> {
  replyOf(await api.ask(`/v1/endpoints/${id}`, { paused }, 'PATCH'));
}

/** Returns a paused endpoint for each round. One features file gives each of them an event about every account. */
async function fillQueues(service: Service, events: number): Promise<Endpoint[]> {
  const { api, pool, client } = service;
  await seedAccounts(pool, events);
  const endpoints = [];
  while (endpoints.length < ROUNDS) endpoints.push(await addEndpoint(service, 'access.changed'));
  for (const endpoint of endpoints) await setPaused(service, endpoint, true);
  replyOf(
    await api.ask('/v1/features', { everyone: { sso: true }, plans: { pro: {}, enterprise: {}, legacy: {} } }, 'PUT'),
  );
  await untilCount('deliveries queued', ROUNDS * events, () => countRows(pool, 'billhook.deliveries'));
  await untilJobsEnd(client);
  await pool.query('vacuum analyze billhook.events, billhook.deliveries');
  return endpoints;
}

async function fastestTuning(peers: Peers, endpoint: Endpoint): Promise<Tuning> {
  // The plain loop warms up the process and the receiver, which would otherwise slow the first tuning.
  await peers.plainLoop(endpoint);
  const seconds = [];
  for (const tuning of TUNINGS) seconds.push(await peers.pgBoss(endpoint, tuning));
  say(`  pg-boss's tunings took ${seconds.map(figure).join(', ')} s`);
  return TUNINGS[seconds.indexOf(Math.min(...seconds))] ?? assert.fail();
}

export async function queue(bench: Bench): Promise<Row[]> {
  const events = bench.scaled(10_000);
  const service = await startService(bench, 'queue');
  const [endpoints, peers] = await Promise.all([fillQueues(service, events), startPeers(bench.rig, service)]);
  const tuning = await fastestTuning(peers, endpoints[0] ?? assert.fail());

  async function resume(endpoint: Endpoint): Promise<number> {
    assert.equal((await endpoint.inbox.report()).requests, 0, 'A paused endpoint was sent an event.');
    const began = clock();
    await setPaused(service, endpoint, false);
    const seconds = (await endpoint.inbox.untilReceived(events)) - began;
    await endpoint.assertDelivered({ events, accounts: events });
    return seconds;
  }
  const sides = [resume, (endpoint: Endpoint) => peers.pgBoss(endpoint, tuning), peers.plainLoop].map((send) => ({
    send,
    seconds: [] as number[],
  }));

  const meter = await startMeter(service.client);
  for (const [round, endpoint] of endpoints.entries()) {
    for (const { send, seconds } of [...sides.slice(round), ...sides.slice(0, round)])
      seconds.push(await send(endpoint));
    say(
      `  billhook, pg-boss and the plain loop took ${sides.map(({ seconds }) => figure(seconds[round] ?? NaN)).join(', ')} s`,
    );
  }
  const transitions = (await meter.transitions()) / (ROUNDS * events);

  const [billhook = NaN, pgBoss = NaN, plain = NaN] = sides.map(({ seconds }) => median(seconds));
  const describe = (seconds: number): string => `${figure(seconds)} s, ${figure(events / seconds)} a second`;
  return [
    {
      measure: `A queue of ${figure(events)} events to a quick receiver`,
      target: 'at least as fast as pg-boss',
      billhook: `${describe(billhook)} (${figure(billhook / pgBoss)} times its time)`,
      comparison: `pg-boss: ${describe(pgBoss)}`,
      met: billhook <= pgBoss,
      method:
        'A queue is timed from the call that resumes a paused endpoint until the last event has arrived. The three senders ' +
        `take turns to go first, and each figure is the median of ${ROUNDS} rounds. pg-boss's jobs name the same events, ` +
        `and it fetches, reads and completes them in batches, with no pause between batches. Of ${TUNINGS.length} tunings ` +
        `tried in this run, it has the fastest: ${tuning.workers} workers, each with batches of ${figure(tuning.batchSize)} ` +
        `and ${tuning.openRequests} requests open.`,
    },
    {
      measure: 'The same, beside a plain loop',
      target: `at most ${MOST_TIMES_PLAIN} times its time`,
      billhook: `${figure(billhook / plain)} times`,
      comparison: `plain loop: ${describe(plain)}`,
      met: billhook <= MOST_TIMES_PLAIN * plain,
      method: PLAIN_LOOP,
    },
    {
      measure: 'The same: state transitions an event',
      target: `at most ${MOST_TRANSITIONS}`,
      billhook: figure(transitions),
      comparison: '',
      met: transitions <= MOST_TRANSITIONS,
    },
  ];
}
