/** The sizes, and the set-up that scenarios share. Each part is made when it is first asked for. */
import { deployBaseline } from './baseline/deploy.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT, runImport, type Imported } from './billhook.js';
import { mixed, paying } from './customers.js';
import type { Deployment } from './deployment.js';
import type { Rig } from './rig.js';
import { runSurge, type Surge, type SurgePlan } from './surge.js';

export const TIGHT_RATE_LIMIT = 600;

/** Timings that are compared run next to each other. The last three leave tasks waiting in Temporal, and then stop it. */
export const RUN_ORDER = [
  'import',
  'throughput',
  'growth',
  'transitions',
  'requests',
  'backlog',
  'acknowledge',
  'overload',
  'access',
] as const;
export type ScenarioName = (typeof RUN_ORDER)[number];

export interface Bench {
  rig: Rig;
  scaled: (size: number) => number;
  /** Renewals in a small surge, and in a large one. */
  few: number;
  many: number;
  /** billhook, with its subscriptions known, under each API rate limit. */
  production: () => Promise<Imported>;
  tight: () => Promise<Imported>;
  /** The small surge at the production rate limit, and the same surge through the baseline. */
  small: () => Promise<Surge>;
  baseline: () => Promise<Surge>;
  /** Runs a surge, and keeps it in `surges` for the report. */
  surge: (plan: SurgePlan) => Promise<Surge>;
  surges: Surge[];
}

function shared<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => (made ??= make());
}

/** Takes subscriptions that no other surge has renewed. */
export function takeDue(deployment: Deployment, count: number): Pick<SurgePlan, 'deployment' | 'uuids'> {
  return { deployment, uuids: deployment.due.splice(0, count) };
}

export function createBench(rig: Rig, chosen: ScenarioName[], scale: number): Bench {
  const scaled = (size: number): number => Math.max(1, Math.round(size * scale));
  const few = scaled(50);
  const many = 10 * few;
  const neededBy = (name: ScenarioName, count: number): number => (chosen.includes(name) ? count : 0);

  const surges: Surge[] = [];
  async function surge(plan: SurgePlan): Promise<Surge> {
    const measured = await runSurge(rig, plan);
    surges.push(measured);
    return measured;
  }

  const production = shared(async () => {
    // The import's mix holds enough paying customers for both surges.
    const customers = chosen.includes('import') ? mixed(2 * many) : paying(few + neededBy('growth', many));
    return runImport(await deployBillhook(rig, 'production', PRODUCTION_RATE_LIMIT, customers));
  });
  const tight = shared(async () => {
    const customers = paying(neededBy('requests', few) + neededBy('backlog', many));
    return runImport(await deployBillhook(rig, 'tight', TIGHT_RATE_LIMIT, customers));
  });
  const small = shared(async () => surge({ title: 'billhook', ...takeDue(await production(), few) }));
  const baseline = shared(async () =>
    surge({ title: 'Baseline', ...takeDue(await deployBaseline(rig, paying(few)), few) }),
  );
  return { rig, scaled, few, many, production, tight, small, baseline, surge, surges };
}
