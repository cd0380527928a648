import assert from 'node:assert/strict';
import { retryWhileBusy } from '../../../src/temporal/busy.js';
import { createSealer } from '../../../src/runtime/seal.js';
import { joinSchedule, readSchedule } from '../../../src/temporal/schedule.js';
import { freshNamespace } from '../../support/temporal.js';

describe('a start whose query Temporal leaves unanswered', () => {
  let client, unanswered;
  before(async () => {
    ({ client } = await freshNamespace());
    const workflow = await client.workflow.start('idle', { workflowId: 'idle', taskQueue: 'nobody' });
    unanswered = () => workflow.query('describe');
  });

  it('asks again, and gives up with the cause if that does not help', async () => {
    let attempts = 0;
    await assert.rejects(
      retryWhileBusy(client, () => (attempts++, unanswered()), { attemptMs: 1500, totalMs: 4000 }),
      /too busy to answer for 4 s/,
    );
    assert.ok(attempts > 1);
  });
});

describe('replicas that start together', () => {
  it("all join one Schedule, though Temporal turns some away as busy, and it keeps the store's mark", async () => {
    const { client } = await freshNamespace();
    const sealer = createSealer(Buffer.alloc(32, 1));
    const key = sealer.fingerprint;
    const join = (n) =>
      joinSchedule(client, sealer, () => ({ key, store: n % 2 ? 'store' : undefined }), 86_400_000, false);
    await Promise.all(Array.from({ length: 12 }, (_, n) => retryWhileBusy(client, () => join(n))));
    assert.deepEqual((await readSchedule(client)).marks, { key, store: 'store' });
  });
});
