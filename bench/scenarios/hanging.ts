import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startReceiver, type Receiver } from '../../src/dev/fake-providers/receiver.js';
import type { RecurlyNotification } from '../../src/dev/fake-providers/recurly/simulator.js';
import { searchAttributes } from '../../workflows/messages.js';
import type { Bench } from '../bench.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT, replyOf } from '../billhook.js';
import { paying } from '../customers.js';
import { totalOf, untilRouted } from '../executions.js';
import { importAndStartWorkflows } from '../import.js';
import { median, postAll, untilCount } from '../load.js';
import { figure, type Row } from '../report.js';

const MOST_TRANSITIONS = 10;
const MOST_TIMES = 3;

export async function hanging({ rig, scaled }: Bench): Promise<Row[]> {
  // At full size, long enough for three rounds of attempts to time out.
  const [events, forSeconds] = [scaled(150), Math.max(16, scaled(50))];
  const deployment = await deployBillhook(rig, 'hanging', PRODUCTION_RATE_LIMIT, paying(1));
  const { client, simulator, env } = deployment;
  const { site } = simulator;
  await importAndStartWorkflows(deployment);
  const [api, ingress, worker] = await Promise.all([
    deployment.startApi(),
    deployment.startIngress(),
    deployment.startWorker(),
  ]);

  async function addReceiver(type: string): Promise<[Receiver, endpoint: string]> {
    const receiver = await rig.supervisor.manage(startReceiver, ({ close }) => close());
    const added = await api.ask('/v1/endpoints', { url: receiver.url, events: [type] });
    const { id, secret } = replyOf<{ id: string; secret: string }>(added);
    return [Object.assign(receiver, { secret }), id];
  }
  const [healthy] = await addReceiver('recurly.account.closed');
  const [stuck, stuckEndpoint] = await addReceiver('recurly.account.created');
  let [attempts, receivedAt, accounts] = [0, 0, 0];
  stuck.answer = () => new Promise(() => attempts++);
  healthy.answer = () => {
    receivedAt = performance.now();
    return { status: 204 };
  };

  /** Opens and closes an account, and keeps one of the two notifications. */
  function notification(type: string): RecurlyNotification[] {
    site.charge(`account-${++accounts}`);
    site.closeAccount(`account-${accounts}`);
    return site.takeNotifications().filter((each) => each.type === type);
  }

  /** The seconds from each POST until the healthy receiver has its event. */
  async function probe(seconds: number): Promise<number[]> {
    const latencies = [];
    for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
      const [began, received] = [performance.now(), healthy.events.length];
      await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, notification('account.closed'));
      await untilCount('events received', received + 1, () => healthy.events.length);
      latencies.push((receivedAt - began) / 1000);
      await sleep(1000);
    }
    return latencies;
  }

  await probe(2);
  const quiet = await probe(forSeconds / 3);
  const since = new Date();
  const flood = Array.from({ length: events }, () => notification('account.created')).flat();
  await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, flood);
  await untilRouted(client, since, events);
  const busy = await probe(forSeconds);
  await worker.stop();

  const waiting = await api.ask(`/v1/deliveries?endpoint=${stuckEndpoint}&state=pending&limit=1000`);
  assert.equal(replyOf<{ data: unknown[] }>(waiting).data.length, events, 'Some events are no longer being tried.');
  const query = `WorkflowType = "deliverEvent" AND ${searchAttributes.type.name} = "recurly.account.created"`;
  const { transitions } = await totalOf(client, query);
  const times = { median: median(busy) / median(quiet), slowest: Math.max(...busy) / Math.max(...quiet) };
  return [
    {
      measure: `A hanging receiver with ${events} events: state transitions for each real attempt`,
      target: `at most ${MOST_TRANSITIONS}`,
      billhook: `${figure(transitions / attempts)} (${attempts} attempts)`,
      comparison: '',
      met: transitions / attempts <= MOST_TRANSITIONS,
    },
    {
      measure: 'A healthy receiver meanwhile: from POST to event',
      target: `within ${MOST_TIMES} times its quiet latency`,
      billhook: `median ${figure(median(busy))} s (${figure(times.median)} times), slowest ${figure(Math.max(...busy))} s (${figure(times.slowest)} times)`,
      comparison: `quiet: median ${figure(median(quiet))} s, slowest ${figure(Math.max(...quiet))} s`,
      met: Math.max(times.median, times.slowest) <= MOST_TIMES,
      method:
        `The healthy receiver is sent one forwarded notification at a time, a second apart, for ${forSeconds} s after the ` +
        "hanging one's are routed. The median and the slowest must both meet the target.",
    },
  ];
}
