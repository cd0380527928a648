import assert from 'node:assert/strict';
import type { RecurlyNotification } from '../../src/dev/fake-providers/recurly/simulator.js';
import type { Bench } from '../bench.js';
import { replyOf } from '../billhook.js';
import { addEndpoint } from '../endpoint.js';
import { startMeter, sumOf, untilRouted } from '../executions.js';
import { median, postAll } from '../load.js';
import { describeLatency, figure, type Row } from '../report.js';
import { startService, timeToEvent } from '../service.js';
import { MOST_TIMES_QUIET } from './latency.js';

const MOST_TRANSITIONS = 10;
const MOST_TIMES_SLOWEST = 3;

export async function hanging(bench: Bench): Promise<Row[]> {
  // At full size, long enough for three rounds of attempts to time out.
  const [events, forSeconds] = [bench.scaled(150), Math.max(16, bench.scaled(50))];
  const service = await startService(bench, 'hanging');
  const { api, ingress, client, simulator, env } = service;
  const { site } = simulator;
  const meter = await startMeter(client);
  const healthy = await addEndpoint(service, 'recurly.account.closed');

  /** Opens and closes an account, and keeps one of the two notifications. */
  function notificationOf(account: string, type: string): RecurlyNotification[] {
    site.charge(account);
    site.closeAccount(account);
    return site.takeNotifications().filter((each) => each.type === type);
  }

  let probes = 0;
  /** The seconds from each POST until the healthy receiver has its event. */
  async function probe(seconds: number): Promise<number[]> {
    const latencies = [];
    for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
      const account = `probe-${++probes}`;
      latencies.push(await timeToEvent(service, healthy, account, notificationOf(account, 'account.closed')));
    }
    return latencies;
  }

  await probe(2);
  const quiet = await probe(forSeconds / 3);
  const quietWorkflows = new Set((await meter.runs()).map(({ workflowId }) => workflowId));

  const stuck = await addEndpoint(service, 'recurly.account.created');
  await stuck.inbox.setHanging(true);
  const since = new Date();
  const flood = Array.from({ length: events }, (_, n) => notificationOf(`flood-${n}`, 'account.created')).flat();
  await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, flood);
  await untilRouted(client, since, events);
  const busy = await probe(forSeconds);

  // The hanging endpoint's workflows are those that have appeared since the quiet probes, apart from the routing.
  const { requests: attempts } = await stuck.inbox.report();
  const runs = (await meter.runs()).filter(
    ({ workflowId, type }) => type !== 'routeNotification' && !quietWorkflows.has(workflowId),
  );
  assert.ok(runs.length > 0, 'No workflow was found for the hanging endpoint.');
  const transitions = sumOf(runs, 'transitions') / attempts;

  const waiting = await api.ask(`/v1/deliveries?endpoint=${stuck.id}&state=pending&limit=1000`);
  assert.equal(replyOf<{ data: unknown[] }>(waiting).data.length, events, 'Some events are no longer being tried.');
  await stuck.inbox.setHanging(false);
  // A retry spares the run the rest of each delivery's backoff.
  for (let query: string | null = ''; query !== null;) {
    const { next }: { next: string | null } = replyOf(await api.ask(`/v1/endpoints/${stuck.id}/retry${query}`, {}));
    query = next && `?cursor=${next}`;
  }
  await stuck.assertDelivered({ events });
  await healthy.assertDelivered({ events: probes });

  const times = { median: median(busy) / median(quiet), slowest: Math.max(...busy) / Math.max(...quiet) };
  return [
    {
      measure: `A hanging receiver with ${events} events: state transitions for each real attempt`,
      target: `at most ${MOST_TRANSITIONS}`,
      billhook: `${figure(transitions)} (${attempts} attempts)`,
      comparison: '',
      met: transitions <= MOST_TRANSITIONS,
    },
    {
      measure: 'A healthy receiver meanwhile: from POST to event',
      target: `within ${MOST_TIMES_QUIET} times its quiet median, and ${MOST_TIMES_SLOWEST} times its slowest`,
      billhook: `${describeLatency(busy)} (${figure(times.median)} and ${figure(times.slowest)} times)`,
      comparison: `quiet: ${describeLatency(quiet)}`,
      met: times.median <= MOST_TIMES_QUIET && times.slowest <= MOST_TIMES_SLOWEST,
      method:
        `The healthy receiver is sent one forwarded notification at a time, a second apart, for ${forSeconds} s after the ` +
        "hanging one's are routed. The hanging receiver then recovers, and must get every event.",
    },
  ];
}
