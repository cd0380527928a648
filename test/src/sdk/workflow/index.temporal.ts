import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Worker } from '@temporalio/worker';
import fc from 'fast-check';
import { until } from '../../../../src/dev/fake-providers/until.js';
import { startApplication } from '../../../support/application.js';
import { lives } from './histories.js';

describe('followAccount', () => {
  let application;
  before(async () => (application = await startApplication()));
  after(() => application?.stop());
  const send = (workflowId, signal) =>
    application.client.workflow.signalWithStart('watchDebt', {
      workflowId,
      taskQueue: 'app',
      signal: 'billhook',
      signalArgs: [signal],
    });
  const isIdle = async (handle) => !(await handle.describe()).raw.pendingWorkflowTask;

  // `waitEveryWay`, as it ran on 0.2.0's `billhook/workflow`. A timer or a memo more or less would fail the replay.
  it('takes the same steps as 0.2.0 outside a simulation', async () => {
    const history = JSON.parse(readFileSync(new URL('history-0.2.0.json', import.meta.url), 'utf8'));
    await Worker.runReplayHistory({ workflowBundle: application.bundle }, history);
  });

  it('ends on the right document for any order and repeats', async () => {
    const runs = fc.sample(lives, { seed: 14, numRuns: 10 }).map(async ({ owes, signals }, n) => {
      let handle;
      for (const signal of signals) handle = await send(`life-${n}`, signal);
      await handle.signal('go');
      if (!owes.at(-1)) return assert.equal((await handle.result()).at(-1), owes.length - 1);
      await until('it is idle', () => isIdle(handle));
      assert.deepEqual(
        [(await handle.describe()).status.name, await handle.query('sequence')],
        ['RUNNING', owes.length - 1],
      );
    });
    await Promise.all(runs);
  });

  it('runs the body again for a starting event that came too late for it, and not for one that it had seen', async () => {
    const signal = (change, read, unpaid) => ({
      event: { id: `evt_${change}`, type: 'subscription.past_due', data: { sequence: change } },
      access: { account: 'acme', sequence: read, subscriptions: [{ unpaid }] },
      starts: true,
    });
    async function bodiesAfter(id, late) {
      const handle = await send(id, signal(1, 3, false));
      await until('the body is at its last step', () => isIdle(handle));
      await send(id, late);
      await handle.signal('go');
      return (await handle.result()).length;
    }
    assert.deepEqual(
      await Promise.all([bodiesAfter('seen', signal(2, 4, false)), bodiesAfter('unseen', signal(4, 5, false))]),
      [1, 2],
    );
  });
});
