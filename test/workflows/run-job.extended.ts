import assert from 'node:assert/strict';
import { until } from '../../src/dev/fake-providers/until.js';
import { readJob, startJob } from '../../src/temporal/jobs.js';
import { useJobWorker } from './job-worker.js';

describe('a job', () => {
  const worker = useJobWorker();
  const { defineJob } = worker;
  let client;
  before(() => ({ client } = worker));

  it('keeps its cursor and its progress, and a request to run again, when it continues as new', async () => {
    const cursors = [];
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const job = defineJob('long', async (_, cursor = 0) => {
      cursors.push(cursor);
      if (cursor === 0) await held;
      // A step that outlasts an activity's few seconds ends that activity.
      if (cursors.length === 1) await new Promise((resolve) => setTimeout(resolve, 2000));
      return cursor === 0 ? { next: 1, progress: { text: 'Half', share: 0.5 } } : {};
    });
    const handle = client.workflow.getHandle(await startJob(client, job));
    await until('it has begun', () => cursors.length > 0);
    const { runId } = await handle.describe();
    // Each signal is an event, so these make the history long.
    for (let sent = 0; sent < 500; sent += 50)
      await Promise.all(Array.from({ length: 50 }, () => handle.signal('runAgain')));
    release();
    await handle.result();
    assert.notEqual((await handle.describe()).runId, runId);
    assert.deepEqual(cursors, [0, 1, 0, 1]);
    assert.deepEqual((await readJob(client, handle.workflowId)).progress, { text: 'Half', share: 0.5 });
  });
});
