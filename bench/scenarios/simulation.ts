/** How long an application's test waits for `billhook/testing`. Each simulation starts a Temporal server of its own. */
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { buildBillhook } from '../../chaos/build.js';
import type { Release } from '../../chaos/releases.js';
import { bundleExample, startExampleWorker, TASK_QUEUE } from '../../src/dev/demo/example-worker.js';
import { createLogger } from '../../src/runtime/telemetry.js';
import type { Billhook, startBillhook } from '../../src/sdk/testing/index.js';
import { installRuntime } from '../../src/temporal/runtime.js';
import type { Bench } from '../bench.js';
import { figure, type Row } from '../report.js';

const RELEASE = '0.2.0';

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

async function start({ rig }: Bench, release?: Release): Promise<{ billhook: Billhook; seconds: number }> {
  const entry = release ? '../testing/index.js' : '../sdk/testing/index.js';
  const url = new URL(entry, pathToFileURL(await buildBillhook(release)));
  const testing = (await import(url.href)) as { startBillhook: typeof startBillhook };
  const began = performance.now();
  const billhook = await rig.supervisor.manage(testing.startBillhook, ({ stop }) => stop());
  return { billhook, seconds: (performance.now() - began) / 1000 };
}

async function timeRenewals(billhook: Billhook, months: number): Promise<number> {
  await billhook.subscribe('payer');
  const seconds = await secondsOf(() => billhook.advance(`${30 * months + 5}d`));
  const query = { account: 'payer', type: 'subscription.renewed' };
  assert.equal((await billhook.api.call('GET', '/events', { query })).data.length, months);
  return seconds;
}

/** Each renewal fails, and is paid five days later, after two of the example's three reminders. */
async function timeDunning({ rig }: Bench, billhook: Billhook, months: number): Promise<number> {
  let reminders = 0;
  const activities = { sendReminder: () => Promise.resolve(++reminders) };
  installRuntime(createLogger('silent'));
  const stopWorker = await rig.supervisor.manage(
    async () => startExampleWorker({ address: billhook.temporalAddress }, 'default', activities, await bundleExample()),
    (stop) => stop(),
  );
  await billhook.reset();
  await billhook.addEndpoint({
    workflow: { type: 'dunning', taskQueue: TASK_QUEUE },
    events: ['subscription.past_due'],
  });
  await billhook.subscribe('late');
  const seconds = await secondsOf(async () => {
    for (let month = 0; month < months; month++) {
      await billhook.decline('late');
      await billhook.advance(month === 0 ? '35d' : '30d');
      await billhook.pay('late');
    }
  });
  await stopWorker();
  assert.equal(reminders, 2 * months);
  return seconds;
}

export async function simulation(bench: Bench): Promise<Row[]> {
  const months = bench.scaled(12);
  const released = await start(bench, RELEASE);
  const releasedYear = await timeRenewals(released.billhook, months);
  await released.billhook.stop();

  const today = await start(bench);
  const year = await timeRenewals(today.billhook, months);
  const dunning = await timeDunning(bench, today.billhook, months);
  await today.billhook.stop();

  const span = `${30 * months + 5} simulated days for one account`;
  return [
    {
      measure: 'Starting `billhook/testing`',
      target: '',
      billhook: `${figure(today.seconds)} s`,
      comparison: `${RELEASE}: ${figure(released.seconds)} s`,
    },
    {
      measure: `${span}, with ${months} renewals`,
      target: '',
      billhook: `${figure(year)} s`,
      comparison: `${RELEASE}: ${figure(releasedYear)} s`,
      method: `Each version's simulation is started through its own \`billhook/testing\` and timed once, ${RELEASE}'s first.`,
    },
    {
      measure: `${span}, with each renewal paid late and ${2 * months} reminders from a dunning workflow`,
      target: '',
      billhook: `${figure(dunning)} s`,
      comparison: '',
    },
  ];
}
