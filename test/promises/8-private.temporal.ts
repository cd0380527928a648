import assert from 'node:assert/strict';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { createSealer } from '../../src/seal.js';
import { openEmbedded } from '../../src/store/open.js';
import { path } from '../support/path.js';
import { rebatePayNotification } from '../../src/simulator/rebatepay/sender.js';
import { PERSONAL_DATA } from '../../src/simulator/recurly/simulator.js';
import { allRuns, textIn } from '../support/histories.js';
import { until, useSystem, WEBHOOK_SECRET } from '../support/system.js';

describe('promise 8: nothing personal or secret is readable in Temporal or the logs', () => {
  const code = 'hosted+page@customer.example';
  const system = useSystem({ prepare: ({ site }) => site.subscribe({ account: `old.${code}`, agoSeconds: 3600 }) });
  let secrets;

  before(async () => {
    const receiver = await system.addReceiver();
    const { uuid } = system.site.subscribe({ account: code });
    system.site.renew(uuid, { declined: true });
    // Recurly's errors quote what was asked for, and so would any failure that passed them on.
    let failures = 3;
    system.simulator.intercept(() => (failures-- > 0 ? { status: 500 } : undefined));
    await system.notify();

    const account = { account_code: code, first_name: PERSONAL_DATA.firstName, email: PERSONAL_DATA.email };
    const wrapped = { id: 'wrapped', body: JSON.stringify({ updated_account_notification: { account } }) };
    const data = { subscriptionId: 'sub_1', customerId: code, name: PERSONAL_DATA.lastName, card: '4111111111111111' };
    await system.untilProcessed([
      await system.recurly.send(wrapped),
      await system.rebatePay.send(rebatePayNotification('subscription.created', data)),
    ]);

    await system.api.call('POST', path`/accounts/recurly/${code}/refresh`);
    await system.api.call('POST', path`/accounts/recurly/${`unknown.${code}`}/refresh`);
    await system.api.call('PUT', path`/accounts/recurly/${code}/override`, {
      body: { access: true, actor: 'support', reason: 'A ticket' },
    });
    await until('all is delivered', async () => (await system.status()).pending.deliveries === 0);

    const { RECURLY_API_KEY, BILLHOOK_API_TOKEN, BILLHOOK_ENCRYPTION_KEY } = system.env;
    secrets = [
      ...Object.values(PERSONAL_DATA),
      data.card,
      receiver.secret,
      receiver.url,
      WEBHOOK_SECRET,
      RECURLY_API_KEY,
      BILLHOOK_API_TOKEN,
      BILLHOOK_ENCRYPTION_KEY,
    ];
  });

  const leaksIn = (text, more = []) => [...secrets, ...more].filter((secret) => text.includes(secret));

  it('shows an email that is an account code as a digest in every history', async () => {
    const runs = await until('every kind of workflow is listed', async () => {
      const all = await allRuns(system.client);
      return new Set(all.map(({ type }) => type)).size >= 6 && all;
    });
    const text = textIn(runs);
    assert.ok(text.includes(createSealer(Buffer.from(system.env.BILLHOOK_ENCRYPTION_KEY, 'hex')).label(code)));
    assert.deepEqual(leaksIn(text, ['customer.example']), []);
  });

  it('logs notifications and failures without any of it', () => {
    const text = system.logs.join('');
    assert.match(text, /Recurly answered 500/);
    assert.deepEqual(leaksIn(text, ['customer.example']), []);
  });

  it('keeps only the account code readable in the store', async () => {
    assert.equal((await system.access(code)).account, code);
    await system.service.stop();
    const { db, close } = await openEmbedded(join(system.env.BILLHOOK_DATA_DIR, 'store'));
    const tables = (await db.execute(sql`select tablename from pg_tables where schemaname = 'billhook'`)).rows;
    let text = '';
    for (const { tablename } of tables)
      text += JSON.stringify((await db.execute(sql.raw(`select * from billhook.${tablename}`))).rows);
    await close();
    assert.ok(text.includes(code));
    assert.deepEqual(leaksIn(text), []);
  });
});
