import assert from 'node:assert/strict';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { openEmbedded } from '../../src/store/open.js';
import { path } from '../support/path.js';
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { PERSONAL_DATA } from '../../src/dev/fake-providers/recurly/simulator.js';
import { allRuns, textIn } from '../support/histories.js';
import { until, useSystem, WEBHOOK_SECRET } from '../support/system.js';

describe('promise 8: nothing personal or secret is readable in Temporal or the logs', () => {
  const code = 'hosted+page@customer.example';
  const codes = [code, 'john.smith', '+14155550123'];
  const system = useSystem({
    prepare: ({ site }) => codes.forEach((each) => site.subscribe({ account: `old.${each}`, agoSeconds: 3600 })),
  });
  let secrets;

  const ONE_OF_EACH = ['subscription.created', 'charge_invoice.past_due', 'payment.failed'];
  const card = '4111111111111111';

  async function useEverywhere(code, index) {
    const { uuid } = system.site.subscribe({ account: code, billTo: index === 0 ? `parent.${code}` : undefined });
    system.site.renew(uuid, { declined: true });
    // Recurly's errors quote what was asked for, and so would any failure that passed them on.
    let failures = index === 0 ? 3 : 0;
    system.simulator.intercept(() => (failures-- > 0 ? { status: 500 } : undefined));
    // One account has every type of notification. The others have one each for a subscription, an invoice and a payment.
    const sent = system.site.takeNotifications().filter(({ type }) => index === 0 || ONE_OF_EACH.includes(type));
    await system.untilProcessed((await system.recurly.sendAll(sent)).sent);

    const account = { account_code: code, first_name: PERSONAL_DATA.firstName, email: PERSONAL_DATA.email };
    const wrapped = { id: 'wrapped', body: JSON.stringify({ updated_account_notification: { account } }) };
    const data = { subscriptionId: `sub_${index}`, customerId: code, name: PERSONAL_DATA.lastName, card };
    await system.untilProcessed([
      await system.recurly.send(wrapped),
      await system.rebatePay.send(rebatePayNotification('subscription.created', data)),
    ]);

    // On a busy server, a refresh behind all those deliveries would run out of time.
    await until('all is delivered', async () => (await system.status()).pending.deliveries === 0);
    await system.api.call('POST', path`/accounts/recurly/${code}/refresh`);
    await system.api.call('POST', path`/accounts/recurly/${`unknown.${code}`}/refresh`);
    await system.api.call('PUT', path`/accounts/recurly/${code}/override`, {
      body: { access: true, actor: 'support', reason: 'A ticket' },
    });
  }

  before(async function () {
    this.timeout('5m');
    const receiver = await system.addReceiver();
    for (const [index, each] of codes.entries()) await useEverywhere(each, index);
    await until('all is delivered', async () => (await system.status()).pending.deliveries === 0);

    const { RECURLY_API_KEY, BILLHOOK_API_TOKEN, BILLHOOK_ENCRYPTION_KEY } = system.env;
    secrets = [
      ...Object.values(PERSONAL_DATA),
      card,
      receiver.secret,
      receiver.url,
      WEBHOOK_SECRET,
      RECURLY_API_KEY,
      BILLHOOK_API_TOKEN,
      BILLHOOK_ENCRYPTION_KEY,
    ];
  });

  const readable = ['customer.example', 'john.smith', '14155550123'];
  const leaksIn = (text, more = []) => [...secrets, ...more].filter((secret) => text.includes(secret));

  it('shows an email, a name or a phone number that is an account code as a digest in every history', async () => {
    const runs = await until('every kind of workflow is listed', async () => {
      const all = await allRuns(system.client);
      return new Set(all.map(({ type }) => type)).size >= 6 && all;
    });
    const text = textIn(runs);
    for (const each of codes) assert.ok(text.includes(system.label(each)));
    assert.deepEqual(leaksIn(text, readable), []);
  });

  it('logs notifications and failures without any of it', () => {
    const text = system.logs.join('');
    assert.match(text, /Recurly answered 500/);
    assert.deepEqual(leaksIn(text, readable), []);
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

describe('promise 8, for workflows that began while account codes were plain', () => {
  const system = useSystem({ env: { BILLHOOK_PLAIN_ACCOUNT_CODES: 'true', TEMPORAL_UI_URL: 'http://localhost:8233' } });
  const grant = (seconds) => {
    const until = new Date(Date.now() + seconds * 1000).toISOString();
    return system.api.call('PUT', '/accounts/recurly/acme/override', {
      body: { access: true, plan: 'pro', until, actor: 'support', reason: 'A ticket' },
    });
  };
  let notification;

  before(async () => {
    const body = JSON.stringify({ object_type: 'account', event_type: 'updated', account_code: 'acme' });
    [notification] = await system.untilProcessed([await system.recurly.send({ id: 'plain', body })]);
    await grant(3600);
    await until('its workflow waits for the end', async () => {
      const { events } = await system.client.workflow.getHandle('recurly:override:acme').fetchHistory();
      return events.some((event) => event.timerStartedEventAttributes);
    });
    await system.restart({ BILLHOOK_PLAIN_ACCOUNT_CODES: undefined });
  });

  it('applies an override once, and lets it lapse once, beside the workflow of an earlier one', async () => {
    await grant(3);
    await system.client.workflow.getHandle(`recurly:override:${system.label('acme')}`).result();
    const earlier = system.client.workflow.getHandle('recurly:override:acme');
    await earlier.signal('recheck');
    await earlier.result();
    assert.deepEqual((await system.timeline('acme')).map(({ type }) => type).sort(), [
      'override.granted',
      'override.granted',
      'override.lapsed',
    ]);
  });

  it('replays a notification under the digest, and links to the workflows under both labels', async () => {
    await system.api.call('POST', path`/notifications/${notification.id}/replay`);
    const query = new URL((await system.api.call('GET', '/accounts/recurly/acme/links')).account).searchParams.get(
      'query',
    );
    const labels = await until('the replay is listed', async () => {
      const found = [];
      for await (const { workflowId, searchAttributes } of system.client.workflow.list({ query }))
        if (workflowId.startsWith(notification.id)) found.push(...searchAttributes.BillhookAccount);
      return found.length === 2 && found;
    });
    assert.deepEqual(labels.sort(), ['acme', system.label('acme')]);
  });
});
