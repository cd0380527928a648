/** The sizes, and the measurements that scenarios share. A measurement is made when it is first asked for. */
import { runBacklog, type Backlog } from './backlog.js';
import { addBaselineEndpoint, deployBaseline } from './baseline/deploy.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT, type BillhookDeployment } from './billhook.js';
import { paying } from './customers.js';
import { addEndpoint } from './endpoint.js';
import { importAndStartWorkflows, type Step } from './import.js';
import { startReceiver, type Receiver } from './receiver.js';
import type { Rig } from './rig.js';
import { deploySeeded, type Seeded } from './seed.js';
import { runSurge, type Surge, type SurgeOptions } from './surge.js';

const TIGHT_RATE_LIMIT = 600;

export interface Bench {
  rig: Rig;
  receiver: () => Promise<Receiver>;
  scale: number;
  scaled: (size: number) => number;
  /** Renewals in a small surge. */
  few: number;
  /** Deploys billhook with that many subscriptions imported. No worker is left running. */
  known: (name: string, allowance: number, subscriptions: number) => Promise<BillhookDeployment>;
  /** Runs a surge, and keeps it in `surges` for the report. */
  surge: (options: SurgeOptions) => Promise<Surge>;
  /** The small surge at the production rate limit, and the same surge through the baseline. */
  small: () => Promise<Surge>;
  baseline: () => Promise<Surge>;
  /** The same subscriptions renew a second time, and so their workflows continue as new. */
  second: () => Promise<Surge>;
  /** The same subscriptions renew once more, with an endpoint that takes every event. */
  withEndpoint: () => Promise<Surge>;
  baselineWithEndpoint: () => Promise<Surge>;
  /** Ten times the small surge, queued behind 429s. */
  large: () => Promise<Backlog>;
  seeded: () => Promise<Seeded>;
  surges: Surge[];
  firstDay: Step[];
}

function shared<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => (made ??= make());
}

export function createBench(rig: Rig, scale: number): Bench {
  const scaled = (size: number): number => Math.max(1, Math.round(size * scale));
  const few = scaled(50);

  const production = shared(() => bench.known('production', PRODUCTION_RATE_LIMIT, few));
  const textbook = shared(() => deployBaseline(rig, paying(few)));

  const bench: Bench = {
    rig,
    receiver: shared(() => startReceiver(rig)),
    scale,
    scaled,
    few,
    surges: [],
    firstDay: [],
    async known(name, allowance, subscriptions) {
      const deployment = await deployBillhook(rig, name, allowance, paying(subscriptions));
      const { worker, ...step } = await importAndStartWorkflows(deployment);
      await worker.stop();
      bench.firstDay.push(step);
      return deployment;
    },
    async surge(options) {
      const measured = await runSurge(rig, options);
      bench.surges.push(measured);
      return measured;
    },
    small: shared(async () => bench.surge({ title: 'billhook', deployment: await production(), readHistories: true })),
    baseline: shared(async () => bench.surge({ title: 'Baseline', deployment: await textbook(), readHistories: true })),
    second: shared(async () => {
      await bench.small();
      return bench.surge({ title: 'billhook, second renewal', deployment: await production(), readHistories: true });
    }),
    withEndpoint: shared(async () => {
      await bench.second();
      const deployment = await production();
      const [api, receiver] = await Promise.all([deployment.startApi(), bench.receiver()]);
      const endpoint = await addEndpoint({ ...deployment, api, receiver }, '*');
      await api.stop();
      return bench.surge({ title: 'billhook, with an endpoint', deployment, endpoint, readHistories: true });
    }),
    baselineWithEndpoint: shared(async () => {
      const deployment = await textbook();
      const endpoint = await addBaselineEndpoint(deployment, await bench.receiver());
      return bench.surge({ title: 'Baseline, with an endpoint', deployment, endpoint });
    }),
    large: shared(async () => {
      const deployment = await bench.known('backlog', TIGHT_RATE_LIMIT, 10 * few);
      const title = `billhook, rate limit ${TIGHT_RATE_LIMIT}, after 429s`;
      return runBacklog(bench.surge, {
        title,
        deployment,
        fault: { status: 429, resetInSeconds: 15 },
        leastSeconds: 0,
      });
    }),
    seeded: shared(() => deploySeeded(bench, 'seeded', scaled(100_000))),
  };
  return bench;
}
