import assert from 'node:assert/strict';
import pMap from 'p-map';
import { TASK_QUEUE } from '../../workflows/messages.js';
import type { Bench } from '../bench.js';
import { alternate, ROUNDS } from '../load.js';
import { figure, type Row } from '../report.js';
import { startIngressOnly } from '../ingress-only.js';
import { cpuSeconds } from '../usage.js';

const LEAST = 0.9;
const CONCURRENCY = 16;

export async function acknowledge({ rig, scaled }: Bench): Promise<Row[]> {
  const aRound = scaled(160);
  const { client, fresh, post, finish, ingressPid } = await startIngressOnly(rig, 'acknowledge');

  const accepted: number[] = [];
  const serverCpu = { billhook: 0, bare: 0 };
  const metered = (side: keyof typeof serverCpu, round: () => Promise<unknown>) => async (): Promise<void> => {
    const before = cpuSeconds(rig.temporal.pid);
    await round();
    serverCpu[side] += cpuSeconds(rig.temporal.pid) - before;
  };
  const ingressCpuBefore = cpuSeconds(ingressPid);
  const seconds = await alternate({
    billhook: metered('billhook', async () => {
      const answers = await pMap(fresh(aRound), post, { concurrency: CONCURRENCY });
      for (const { status, body } of answers) assert.ok(status === 200 || status === 503, body);
      accepted.push(answers.filter(({ status }) => status === 200).length);
    }),
    // No HTTP, no signature, no search attributes and no summary.
    bare: metered('bare', () =>
      pMap(
        fresh(aRound),
        ({ id, body }) => client.workflow.start('bare', { workflowId: id, taskQueue: TASK_QUEUE, args: [body] }),
        { concurrency: CONCURRENCY },
      ),
    ),
  });
  const ingressCpu = cpuSeconds(ingressPid) - ingressCpuBefore;
  await finish();

  const billhook = accepted.slice(-ROUNDS).reduce((sum, count) => sum + count) / seconds.billhook;
  const bare = (ROUNDS * aRound) / seconds.bare;
  // The CPU time includes the round that warms up.
  const msEach = (cpu: number): string => figure((1000 * cpu) / ((ROUNDS + 1) * aRound));
  return [
    {
      measure: `Acknowledgements a second, workers stopped, ${CONCURRENCY} at a time`,
      target: `at least ${LEAST} of bare \`workflow.start\``,
      billhook: `${figure(billhook)} (${figure(billhook / bare)} of it)`,
      comparison: `bare \`workflow.start\`: ${figure(bare)}`,
      met: billhook >= LEAST * bare,
      method:
        `An acknowledgement takes ${msEach(ingressCpu)} ms of CPU in the ingress, and ${msEach(serverCpu.billhook)} ms in ` +
        `Temporal's server. A bare start, with no search attributes or summary, takes the server ${msEach(serverCpu.bare)} ms.`,
    },
  ];
}
