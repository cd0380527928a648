/** From a signup's webhook to its event: on a quiet site, beside 0.2.0, and during a backfill. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from '../bench.js';
import { replyOf } from '../billhook.js';
import { countRows } from '../deployment.js';
import { addEndpoint } from '../endpoint.js';
import { untilJobsEnd } from '../executions.js';
import { median, untilCount } from '../load.js';
import { describeLatency, figure, type Row } from '../report.js';
import { seedAccounts } from '../seed.js';
import { PAUSE_MS, startService, timeSignup, type Service } from '../service.js';

const RELEASE = '0.2.0';
export const MOST_TIMES_QUIET = 2;

interface Quiet {
  service: Service;
  /** An endpoint's first event finds nothing running for that endpoint, as after an idle hour. */
  first: number[];
  next: number[];
}

async function timeTwoSignups({ service, first, next }: Quiet): Promise<void> {
  const endpoint = await addEndpoint(service, 'access.changed');
  first.push(await timeSignup(service, endpoint));
  next.push(await timeSignup(service, endpoint));
  await endpoint.assertDelivered({ events: 2, accounts: 2 });
  const deleted = await service.api.ask(`/v1/endpoints/${endpoint.id}`, undefined, 'DELETE');
  assert.ok(deleted.status < 300, deleted.body);
  await sleep(PAUSE_MS / 2);
}

async function timeSignupsDuringBackfill(service: Service, accounts: number): Promise<number[]> {
  const { api, client, pool } = service;
  await seedAccounts(pool, accounts);
  const endpoint = await addEndpoint(service, 'access.changed');
  replyOf(await api.ask(`/v1/endpoints/${endpoint.id}/backfill`, {}));
  await endpoint.inbox.untilReceived(1);

  const latencies: number[] = [];
  await untilCount('events of the backfill received', accounts, async () => {
    latencies.push(await timeSignup(service, endpoint));
    return (await endpoint.inbox.report()).events - latencies.length;
  });
  await untilJobsEnd(client);
  await endpoint.assertDelivered({ accounts: await countRows(pool, 'billhook.accounts') });
  return latencies;
}

export async function latency(bench: Bench): Promise<Row[]> {
  const [rounds, accounts] = [bench.scaled(9), Math.max(20, bench.scaled(20_000))];
  const warmUp = async (service: Service): Promise<Quiet> => {
    await timeTwoSignups({ service, first: [], next: [] });
    return { service, first: [], next: [] };
  };
  const [today, released] = await Promise.all([
    startService(bench, 'latency').then(warmUp),
    startService(bench, 'latency_released', { release: RELEASE }).then(warmUp),
  ]);
  for (let round = 0; round < rounds; round++) {
    for (const side of [today, released]) await timeTwoSignups(side);
  }
  await released.service.stop();
  const busy = await timeSignupsDuringBackfill(today.service, accounts);

  const quietRow = (measure: string, which: 'first' | 'next'): Row => ({
    measure,
    target: `no slower than ${RELEASE}`,
    billhook: `${describeLatency(today[which])} (${figure(median(today[which]) / median(released[which]))} times)`,
    comparison: `${RELEASE}: ${describeLatency(released[which])}`,
    met: median(today[which]) <= median(released[which]),
    method:
      `${RELEASE} is built from the repository's history. The two versions take turns for ${rounds} rounds. In each, a ` +
      'new endpoint gets two signups a second apart, timed from the POST to the arrival of `access.changed`. The medians are compared.',
  });
  const times = median(busy) / median(today.next);
  return [
    quietRow("From a signup's webhook to its event, on a quiet site with an idle endpoint", 'first'),
    quietRow('The same, a second after another event', 'next'),
    {
      measure: `The same, during a backfill of ${figure(accounts)} accounts to that endpoint`,
      target: `within ${MOST_TIMES_QUIET} times the quiet median`,
      billhook: `${describeLatency(busy)} (${figure(times)} times, ${busy.length} signups)`,
      comparison: `quiet: ${describeLatency(today.next)}`,
      met: times <= MOST_TIMES_QUIET,
    },
  ];
}
