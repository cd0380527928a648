/** What Temporal Cloud would bill for a site on which nothing happens. */
import { setTimeout as sleep } from 'node:timers/promises';
import { RECONCILE_SCHEDULE } from '../../workflows/messages.js';
import type { Bench } from '../bench.js';
import { replyOf } from '../billhook.js';
import { countRows } from '../deployment.js';
import { addEndpoint } from '../endpoint.js';
import { startMeter, untilMatching } from '../executions.js';
import { untilCount } from '../load.js';
import { figure, type Row } from '../report.js';
import { HEARTBEAT } from '../server-metrics.js';
import { startService } from '../service.js';

/** Every process also checks the Schedule at this interval, so a short one shows what those checks cost. */
const INTERVAL_SECONDS = 2;
const RUNS = 3;
const RUNS_A_DAY = 96;
/** Temporal Cloud bills this for each run that a Schedule starts, beside the workflow's own start. */
const SCHEDULE_ACTIONS = 2;
const BILLED_CALLS = [HEARTBEAT, 'UpdateSchedule', 'QueryWorkflow'];

export async function idle(bench: Bench): Promise<Row[]> {
  const service = await startService(bench, 'idle', { settings: { BILLHOOK_RECONCILE_EVERY: `${INTERVAL_SECONDS}s` } });
  const { api, client, pool, countCalls } = service;
  const endpoint = await addEndpoint(service, '*');
  // The worker copies the store's last write to the Schedule, which is not a cost of being idle.
  await sleep(2 * INTERVAL_SECONDS * 1000);

  const succeeded = (): Promise<number> => countRows(pool, `billhook.reconciles where state = 'succeeded'`);
  async function actionsOf(runs: number, start: () => Promise<unknown>): Promise<number> {
    const [meter, callsBefore] = await Promise.all([startMeter(client), countCalls()]);
    for (let run = 0; run < runs; run++) {
      const before = await succeeded();
      await start();
      await untilCount('reconciles succeeded', before + 1, succeeded);
      await sleep(INTERVAL_SECONDS * 1000);
      await untilMatching(client, 'WorkflowType = "reconcile" AND ExecutionStatus = "Running"', 0);
    }
    const [{ actions }, calls] = await Promise.all([meter.cost(), countCalls(callsBefore)]);
    const billed = BILLED_CALLS.reduce((sum, method) => sum + (calls.get(method) ?? 0), actions);
    return billed / runs + SCHEDULE_ACTIONS;
  }

  const each = await actionsOf(RUNS, () => client.schedule.getHandle(RECONCILE_SCHEDULE).trigger());
  const full = await actionsOf(1, async () => replyOf(await api.ask('/v1/reconcile', { full: true })));
  await endpoint.assertDelivered({ events: 0 });
  const aDay = (RUNS_A_DAY - 1) * each + full;
  return [
    {
      measure: 'Temporal Cloud actions on an idle site with an endpoint',
      target: '',
      billhook: `${figure(30 * aDay)} in 30 days: ${figure(each)} each quarter of an hour, and ${figure(full)} for the daily full comparison`,
      comparison: '',
      method:
        `The idle site has one subscription. Its actions are counted over ${RUNS} reconciles and one full reconcile, from ` +
        "the histories of every workflow, and from the server's count of activity heartbeats, queries and updates of the " +
        `Schedule. Each run is given the ${SCHEDULE_ACTIONS} actions that a Schedule's start costs.`,
    },
  ];
}
