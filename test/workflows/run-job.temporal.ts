import assert from 'node:assert/strict';
import { until } from '../../src/dev/fake-providers/until.js';
import { Failure } from '../../src/runtime/failure.js';
import { findFailingJobs, readJob, startJob } from '../../src/temporal/jobs.js';
import { useJobWorker } from './job-worker.js';

describe('a job', () => {
  const worker = useJobWorker();
  const { defineJob } = worker;
  let client;
  before(() => ({ client } = worker));

  it('does its work again afterwards when it is asked for while it runs, once however often that is', async () => {
    const steps = [];
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const job = defineJob('twice', async (_, cursor, { input }) => {
      steps.push([input, cursor]);
      await held;
      return { next: cursor ? undefined : 'second step' };
    });
    const id = await startJob(client, job, 'subject', 'first');
    await until('it has begun', () => steps.length > 0);
    for (const input of ['second', 'third']) await startJob(client, job, 'subject', input);
    release();
    await client.workflow.getHandle(id).result();
    assert.deepEqual(steps, [
      ['first', undefined],
      ['first', 'second step'],
      ['third', undefined],
      ['third', 'second step'],
    ]);
  });

  it('resumes at the step that failed, and repeats none before it', async () => {
    const cursors = [];
    const job = defineJob('resuming', async (_, cursor = 0) => {
      if (cursors.push(cursor) === 3) throw new Failure('outage', 'It is down.');
      return { next: cursor < 2 ? cursor + 1 : undefined };
    });
    await client.workflow.getHandle(await startJob(client, job)).result();
    assert.deepEqual(cursors, [0, 1, 2, 2]);
  });

  it('is retried after a failure that can pass, and fails for good on a permanent one until it is run again', async () => {
    const failures = [
      new Failure('outage', 'It is down.'),
      new Failure('refused', 'It is refused.', { permanent: true }),
    ];
    const job = defineJob('failing', async () => {
      if (failures.length > 0) throw failures.shift();
      return {};
    });
    const id = await startJob(client, job, 'subject');
    const failing = await until('it is listed', async () => (await findFailingJobs(client))[0]);
    assert.deepEqual(
      [failing.name, failing.subject, failing.state, failing.failure],
      ['failing', 'subject', 'failed', 'It is refused.'],
    );

    await client.workflow.getHandle(await startJob(client, job, 'subject')).result();
    assert.equal((await readJob(client, id)).state, 'succeeded');
    await until('it is no longer listed', async () => (await findFailingJobs(client)).length === 0);
  });
});
