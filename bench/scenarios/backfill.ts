import type { Process } from '../../chaos/process.js';
import type { Bench } from '../bench.js';
import { replyOf } from '../billhook.js';
import { addEndpoint } from '../endpoint.js';
import { startMeter, untilJobsEnd } from '../executions.js';
import { clock } from '../load.js';
import { PLAIN_LOOP, startPeers } from '../peers/start.js';
import { figure, type Row } from '../report.js';
import { say } from '../rig.js';
import { seedAccounts } from '../seed.js';
import { startService } from '../service.js';
import { peakResidentMb } from '../usage.js';
import { MOST_TRANSITIONS } from './queue.js';

const MOST_TIMES_PLAIN = 4;
const MOST_TIME = 12;
const MOST_MEMORY = 1.5;

interface Measured {
  seconds: number;
  plainSeconds: number;
  workerPeakMb: number;
  transitionsAnEvent: number;
}

export async function backfill(bench: Bench): Promise<Row[]> {
  const few = bench.scaled(4000);
  const many = 10 * few;
  const service = await startService(bench, 'backfill');
  const { api, client, pool } = service;
  const peers = await startPeers(bench.rig, service);

  /** Stops the worker afterwards, so that each backfill's peak memory is its own. */
  async function measure(accounts: number, worker: Process | Promise<Process>): Promise<Measured> {
    const [{ pid, stop }] = await Promise.all([worker, seedAccounts(pool, accounts)]);
    const endpoint = await addEndpoint(service, 'access.changed');
    const meter = await startMeter(client);

    const began = clock();
    replyOf(await api.ask(`/v1/endpoints/${endpoint.id}/backfill`, {}));
    const seconds = (await endpoint.inbox.untilReceived(accounts)) - began;
    say(`  ${accounts} accounts in ${figure(seconds)} s`);
    await untilJobsEnd(client);
    await endpoint.assertDelivered({ events: accounts, accounts });
    const transitionsAnEvent = (await meter.transitions()) / accounts;
    const workerPeakMb = peakResidentMb(pid);
    await stop();
    return { seconds, plainSeconds: await peers.plainLoop(endpoint), workerPeakMb, transitionsAnEvent };
  }

  const small = await measure(few, service.worker);
  const large = await measure(many, service.startWorker());
  const timesPlain = large.seconds / large.plainSeconds;
  const [time, memory] = [large.seconds / small.seconds, large.workerPeakMb / small.workerPeakMb];
  return [
    {
      measure: `A backfill of ${figure(many)} accounts, from the command to the last event`,
      target: `at most ${MOST_TIMES_PLAIN} times a plain loop`,
      billhook: `${figure(large.seconds)} s (${figure(timesPlain)} times)`,
      comparison: `plain loop: ${figure(large.plainSeconds)} s`,
      met: timesPlain <= MOST_TIMES_PLAIN,
      method:
        'A backfill is timed from the API call that `billhook endpoints backfill` makes. Its state transitions are those ' +
        'of every workflow in the namespace, the job included.',
    },
    {
      measure: `From ${figure(few)} accounts to ${figure(many)}: time`,
      target: `at most ${MOST_TIME} times`,
      billhook: `${figure(time)} times`,
      comparison: `${figure(few)}: ${figure(small.seconds)} s (plain loop ${figure(small.plainSeconds)} s)`,
      met: time <= MOST_TIME,
      method: PLAIN_LOOP,
    },
    {
      measure: "The same: the worker's peak resident memory",
      target: `at most ${MOST_MEMORY} times`,
      billhook: `${figure(large.workerPeakMb)} MB (${figure(memory)} times)`,
      comparison: `${figure(few)}: ${figure(small.workerPeakMb)} MB`,
      met: memory <= MOST_MEMORY,
    },
    {
      measure: 'The same: state transitions an event',
      target: `at most ${MOST_TRANSITIONS}`,
      billhook: figure(large.transitionsAnEvent),
      comparison: `${figure(few)}: ${figure(small.transitionsAnEvent)}`,
      met: Math.max(small.transitionsAnEvent, large.transitionsAnEvent) <= MOST_TRANSITIONS,
    },
  ];
}
