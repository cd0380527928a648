import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http2';
import pMap from 'p-map';
import type { AccessDocument } from '../../src/billing/model.js';
import type { Bench } from '../bench.js';
import { accessPath, replyOf } from '../billhook.js';
import { STRIDE } from '../customers.js';
import { FEATURES } from '../features-file.js';
import { alternate, call, ROUNDS } from '../load.js';
import { figure, type Row } from '../report.js';
import type { Rig } from '../rig.js';
import { startScript } from '../script.js';
import { seededAccount } from '../seed.js';
import { cpuSeconds } from '../usage.js';

const LEAST = 0.5;
const CONCURRENCY = 16;
const UNAVAILABLE = 14;

export async function access({ rig, scaled, seeded }: Bench): Promise<Row[]> {
  const aRound = scaled(10_000);
  const deployment = await seeded();
  const { simulator, env, rows: accounts } = deployment;

  const api = await deployment.startApi();
  replyOf(await api.ask('/v1/features', FEATURES, 'PUT'));
  const bareRoute = await rig.supervisor.run('The bare route', () => startScript('bare-route.ts', env));
  const callsToTemporal = await replaceTemporal(rig);
  const requestsBefore = simulator.requests.length;

  const headers = { authorization: `Bearer ${api.readToken}` };
  let serial = 0;
  async function read(url: string): Promise<void> {
    const code = seededAccount(((serial++ * STRIDE) % accounts) + 1);
    const { status, body } = await call(url + accessPath(code), { headers });
    const answer = JSON.parse(body) as AccessDocument;
    assert.ok(status === 200 && answer.account === code && answer.access && answer.subscriptions.length === 1, body);
    assert.ok(url !== api.url || answer.features.projects === 50, body);
  }
  const round = (url: string) => () => pMap(Array<string>(aRound).fill(url), read, { concurrency: CONCURRENCY });

  const cpuBefore = { billhook: cpuSeconds(api.pid), bare: cpuSeconds(bareRoute.pid) };
  const seconds = await alternate({ billhook: round(api.url), bare: round(bareRoute.url) });
  // The load and PostgreSQL share the cores, which draws the two rates together. Each server's own CPU time does not.
  const cpuARead = (pid: number, before: number): string =>
    `${figure((1000 * (cpuSeconds(pid) - before)) / (serial / 2))} ms of CPU a read`;
  const cpu = { billhook: cpuARead(api.pid, cpuBefore.billhook), bare: cpuARead(bareRoute.pid, cpuBefore.bare) };
  const calls = { temporal: callsToTemporal(), recurly: simulator.requests.length - requestsBefore };
  await Promise.all([api.stop(), bareRoute.stop()]);

  const billhook = (ROUNDS * aRound) / seconds.billhook;
  const bare = (ROUNDS * aRound) / seconds.bare;
  return [
    {
      measure: `Access reads a second, ${figure(accounts)} subscriptions, 22 features each, ${CONCURRENCY} at a time, Temporal stopped`,
      target: `at least ${LEAST} of a bare Koa route; no call to Temporal or Recurly`,
      billhook: `${figure(billhook)} (${figure(billhook / bare)} of it; ${cpu.billhook}); ${calls.temporal} calls to Temporal, ${calls.recurly} to Recurly`,
      comparison: `bare route: ${figure(bare)} (${cpu.bare})`,
      met: billhook >= LEAST * bare && calls.temporal + calls.recurly === 0,
    },
  ];
}

/** Stops the run's Temporal server, and refuses and counts the calls to its port from then on. */
async function replaceTemporal({ supervisor, temporal }: Rig): Promise<() => number> {
  await temporal.stop();
  let calls = 0;
  const counter = createServer().on('stream', (stream, { ':path': method }) => {
    // The API checks the Schedule every 15 s, whether or not anyone reads.
    if (!method?.endsWith('/DescribeSchedule')) calls++;
    stream.respond({ 'content-type': 'application/grpc', 'grpc-status': UNAVAILABLE }, { endStream: true });
  });
  await supervisor.manage(
    () => once(counter.listen(Number(temporal.address.split(':')[1]), '127.0.0.1'), 'listening'),
    () => new Promise((resolve) => counter.close(() => resolve())),
  );
  return () => calls;
}
