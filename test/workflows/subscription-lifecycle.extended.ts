import assert from 'node:assert/strict';
import { allRuns, untilIdle } from '../support/histories.js';
import { freshDatabase } from '../support/postgres.js';
import { until, useSystem } from '../support/system.js';

describe('subscriptionLifecycle in the long run', () => {
  const system = useSystem(async () => ({ env: { DATABASE_URL: await freshDatabase() } }));

  it('loses none of 1,000 signals across continue-as-new, and keeps its history small', async function () {
    this.timeout(600_000);
    const { uuid } = await system.subscribe({ account: 'busy' });
    const handle = system.lifecycle(uuid);
    const reasons = Array.from({ length: 1000 }, (_, n) => String(n));
    const waiting = [...reasons];
    async function sendSome() {
      for (let reason; (reason = waiting.shift());) {
        // Temporal refuses a signal for a moment while a run closes.
        await until('it is taken', () => handle.signal('payment', { reason }).then(() => true));
      }
    }
    await Promise.all([sendSome(), sendSome(), sendSome()]);
    await untilIdle(handle);

    const lines = (await system.timeline('busy')).filter(({ type }) => type === 'signal.payment');
    assert.deepEqual(lines.map(({ reason }) => reason).sort(), reasons.sort());
    const lengths = (await allRuns(system.client, handle.workflowId)).map(({ history }) => history.events.length);
    assert.ok(lengths.length > 2 && Math.max(...lengths) < 1000, `Runs of ${lengths.join(', ')} events`);
  });
});
