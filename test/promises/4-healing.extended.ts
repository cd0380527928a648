import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { freshDatabase } from '../support/postgres.js';
import { until, useSystem } from '../support/system.js';

describe('promise 4, after the store is restored from an older dump', () => {
  const system = useSystem(async () => ({
    env: { DATABASE_URL: await freshDatabase(), BILLHOOK_RECONCILE_EVERY: '4s' },
  }));

  it('converges by itself, and the receiver with it', async () => {
    const { site } = system;
    const receiver = await system.addReceiver(['access.changed']);
    const believed = (code) =>
      receiver.events
        .map(({ data }) => data)
        .filter(({ account }) => account === code)
        .sort((a, b) => a.sequence - b.sequence)
        .at(-1);
    const agrees = () => site.accountCodes().every((code) => believed(code)?.access === site.truth(code).access);

    const [ends, returns] = [
      await system.subscribe({ account: 'ends' }),
      await system.subscribe({ account: 'returns' }),
    ];
    await until('the receiver agrees', agrees);
    const dump = execFileSync('pg_dump', ['--format=custom', system.env.DATABASE_URL]);
    const dumpedAt = Date.now();

    site.expire(ends.uuid);
    site.pause(returns.uuid);
    const data = { subscriptionId: 'sub_1', customerId: 'cus_1' };
    await system.untilProcessed([await system.rebatePay.send(rebatePayNotification('subscription.created', data))]);
    const brief = site.subscribe({ account: 'brief' });
    await system.notify();
    await until('the receiver agrees', agrees);
    await until(
      'a whole reconcile has run since the dump',
      async () => Date.parse((await system.status()).reconcile.lastGoodAt) > dumpedAt + 8000,
    );

    // The dump will say of "returns" just what Recurly now says, so no comparison can find that the receiver differs.
    await system.service.stop();
    site.resume(returns.uuid);
    site.expire(brief.uuid);
    const restored = await freshDatabase();
    execFileSync('pg_restore', ['--dbname', restored], { input: dump });
    await system.start({ DATABASE_URL: restored });

    await until('the receiver agrees', agrees);
    for (const code of site.accountCodes()) await system.assertTrue(code);
    assert.deepEqual(
      site.accountCodes().map((code) => believed(code).access),
      [false, true, false],
    );
    assert.equal((await system.access('cus_1', 'rebatepay')).access, true);
  });
});
