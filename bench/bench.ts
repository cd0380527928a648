/** The sizes, and the measurements that scenarios share. A measurement is made when it is first asked for. */
import { runBacklog, type Backlog } from './backlog.js';
import { deployBaseline } from './baseline/deploy.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT, type BillhookDeployment } from './billhook.js';
import { paying } from './customers.js';
import { importAndStartWorkflows, type Step } from './import.js';
import type { Rig } from './rig.js';
import { deploySeeded, type Seeded } from './seed.js';
import { runSurge, type Surge, type SurgeOptions } from './surge.js';

const TIGHT_RATE_LIMIT = 600;

export interface Bench {
  rig: Rig;
  scale: number;
  scaled: (size: number) => number;
  /** Renewals in a small surge. */
  few: number;
  /** Deploys billhook with that many subscriptions imported. Each surge has its own, so a failure spoils no other. */
  known: (name: string, allowance: number, subscriptions: number) => Promise<BillhookDeployment>;
  /** Runs a surge, and keeps it in `surges` for the report. */
  surge: (options: SurgeOptions) => Promise<Surge>;
  /** The small surge at the production rate limit, its deployment, and the same surge through the baseline. */
  small: () => Promise<Surge>;
  production: () => Promise<BillhookDeployment>;
  baseline: () => Promise<Surge>;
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

  const bench: Bench = {
    rig,
    scale,
    scaled,
    few,
    surges: [],
    firstDay: [],
    async known(name, allowance, subscriptions) {
      const deployment = await deployBillhook(rig, name, allowance, paying(subscriptions));
      await importAndStartWorkflows(deployment);
      return deployment;
    },
    async surge(options) {
      const measured = await runSurge(rig, options);
      bench.surges.push(measured);
      return measured;
    },
    production: shared(() => bench.known('production', PRODUCTION_RATE_LIMIT, few)),
    small: shared(async () =>
      bench.surge({ title: 'billhook', deployment: await bench.production(), readHistories: true }),
    ),
    baseline: shared(async () =>
      bench.surge({ title: 'Baseline', deployment: await deployBaseline(rig, paying(few)), readHistories: true }),
    ),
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
    seeded: shared(() => deploySeeded(rig, 'seeded', scaled(100_000))),
  };
  return bench;
}
