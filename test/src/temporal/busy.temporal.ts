import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { createStops } from '../../../src/runtime/stops.js';
import { createLogger } from '../../../src/runtime/telemetry.js';
import { waitForTemporal } from '../../../src/temporal/wait.js';
import { createSealer } from '../../../src/runtime/seal.js';
import { joinSchedule, readSchedule } from '../../../src/temporal/schedule.js';
import { freshNamespace } from '../../support/temporal.js';

const log = createLogger('silent');
const partsOf = (client) => ({ client, log, stops: createStops(log) });

describe('a start whose query Temporal leaves unanswered', () => {
  let client, unanswered;
  before(async () => {
    ({ client } = await freshNamespace());
    const workflow = await client.workflow.start('idle', { workflowId: 'idle', taskQueue: 'nobody' });
    unanswered = () => workflow.query('describe');
  });

  it('asks again until it gets an answer', async () => {
    let attempts = 0;
    const step = async () => ++attempts < 3 && unanswered();
    await waitForTemporal(partsOf(client), step, { attemptMs: 500 });
    assert.equal(attempts, 3);
  });

  it('goes on asking through hours of rejections, which is how an overloaded Temporal answers for a Schedule', async () => {
    const rejection = await client.workflow.count('not a query').catch((error) => error);
    let attempts = 0;
    mock.timers.enable({ apis: ['Date'], now: Date.now() });
    async function step() {
      mock.timers.tick(3_600_000);
      if (++attempts < 3) throw rejection;
    }
    await waitForTemporal(partsOf(client), step).finally(() => mock.timers.reset());
    assert.equal(attempts, 3);
  });

  it('gives up with the cause if it is told how long Temporal may reject the request', () =>
    assert.rejects(
      waitForTemporal(partsOf(client), () => client.workflow.count('not a query'), {
        attemptMs: 10_000,
        rejectedForMs: 1000,
      }),
      /rejected a request .* for 1 s \(gRPC code 3\)/,
    ));
});

describe('replicas that start together', () => {
  it("all join one Schedule, though Temporal turns some away as busy, and it keeps the store's mark", async () => {
    const { client } = await freshNamespace();
    const sealer = createSealer(Buffer.alloc(32, 1));
    const key = sealer.fingerprint;
    const join = (n) =>
      joinSchedule(client, sealer, () => ({ key, store: n % 2 ? 'store' : undefined }), 86_400_000, false);
    await Promise.all(Array.from({ length: 12 }, (_, n) => waitForTemporal(partsOf(client), () => join(n))));
    assert.deepEqual((await readSchedule(client)).marks, { key, store: 'store' });
  });
});
