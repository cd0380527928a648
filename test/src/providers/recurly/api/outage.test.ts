import assert from 'node:assert/strict';
import { Failure } from '../../../../../src/runtime/failure.js';
import { createBudget } from '../../../../../src/providers/recurly/api/budget.js';
import { createReaders } from '../../../../../src/providers/recurly/api/reader.js';
import { PROBE_EVERY, takeToken } from '../../../../../src/providers/recurly/api/token-bucket.js';
import { useActivities } from '../../../../support/activities.js';
import { freshStore } from '../../../../support/store.js';

describe('a failing Recurly', () => {
  const outage = new Failure('recurly_error', 'Recurly answered 503.');

  it('gets under one request a second from all processes together', () => {
    const bucket = { limit: 5000, tokens: 50, filledAt: 0, pausedUntil: 0, failures: 3 };
    let sent = 0;
    for (let now = 0; now < 60_000; now += 10) {
      const result = takeToken(bucket, 'refresh', 0.5, now);
      if ('tokens' in result) sent += Object.assign(bucket, result, { filledAt: now }) && 1;
    }
    assert.ok(sent > 10 && sent < 60, `${sent} in a minute`);
  });

  it('is probed by one activity at a time, while the rest wait longer and longer, until it answers', async () => {
    let now = 1_000_000;
    const budget = createBudget((await freshStore()).db, 0.5, undefined, () => now);
    const waitMs = () => {
      try {
        return budget.admit() ?? 0;
      } catch (error) {
        assert.equal(error.message, outage.message);
        return error.retryInMs;
      }
    };
    await budget.recordResponse({ failure: outage });
    assert.deepEqual([waitMs(), waitMs()], [0, 0], 'One failure is no outage');

    for (let n = 0; n < 5; n++) await budget.recordResponse({ failure: outage });
    const [probe, early] = [waitMs(), waitMs()];
    now += 3_600_000;
    const [nextProbe, late] = [waitMs(), waitMs()];
    assert.deepEqual([probe, nextProbe], [0, 0]);
    assert.ok(early > 0 && early < late && late <= 60_000);

    await budget.recordResponse({ key: 'ok' });
    assert.deepEqual([waitMs(), waitMs()], [0, 0]);
  });

  describe('over HTTP', () => {
    const worker = useActivities();

    for (const fault of [{ status: 503 }, { status: 401 }, { status: 200, page: '<h1>Sign in</h1>' }]) {
      it(`is not asked again for each notification that waits: ${JSON.stringify(fault)}`, async () => {
        await worker.runImport();
        worker.simulator.requests.length = 0;
        for (let n = 0; n < 20; n++) worker.site.subscribe({ account: `a${n}` });
        worker.simulator.intercept(() => fault);
        const payments = worker.site.takeNotifications().filter(({ type }) => type === 'payment.succeeded');
        const fails = (each) => assert.rejects(worker.route(each), /Recurly/);
        for (const each of payments.splice(0, 3)) await fails(each);
        await Promise.all(payments.map(fails));
        assert.equal(worker.simulator.requests.length, 4, 'Three failures, and then one probe');
      });

      it(`makes another process wait for the next probe too: ${JSON.stringify(fault)}`, async () => {
        const { signal } = new AbortController();
        const { apiKey, url } = worker.simulator;
        const [failing, other] = [createBudget(worker.db, 0.5), createBudget(worker.db, 0.5)];
        const reader = createReaders({ apiKey, url, region: 'us' }, failing, 'refresh', signal)(signal);
        worker.simulator.intercept(() => fault);
        const before = await other.queue('refresh')(signal);
        for (let n = 0; n < 3; n++) await assert.rejects(reader.site(), /Recurly/);
        assert.ok((await other.queue('refresh')(signal)).at >= before.at + PROBE_EVERY);
      });
    }
  });
});
