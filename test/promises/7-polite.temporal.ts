import assert from 'node:assert/strict';
import { until, useSystem } from '../support/system.js';

describe('promise 7: it is a polite API client', () => {
  const known = [];
  const system = useSystem({
    allowance: 600,
    prepare: ({ site }) => {
      for (let n = 0; n < 8; n++) known.push(site.subscribe({ account: `payer-${n}`, agoSeconds: 3600 }));
    },
  });

  it('keeps a surge to the pace of half the allowance, by batching', async () => {
    const { requests } = system.simulator;
    for (const { uuid } of known) system.site.renew(uuid);
    const notifications = system.site.takeNotifications();
    const answers = [];
    const [before, began] = [requests.length, Date.now()];
    while (notifications.length > 0)
      answers.push(...(await Promise.all(notifications.splice(0, 6).map(system.recurly.send))));
    await system.untilProcessed(answers);

    // Half of 600 in five minutes is a burst of 15, and then under one a second.
    for (const [sent, { at }] of requests.slice(before).entries()) assert.ok(sent + 1 <= 15 + (at - began) / 1000);
    assert.ok(requests.some(({ query }, n) => n >= before && (query.ids?.includes(',') || query.sort)));
    assert.equal((await system.status()).recurly.allowance.limit, 600);
    for (const { account } of known) await system.assertTrue(account.code);
  });

  it('sends nothing at all between a 429 and its reset', async () => {
    const { requests } = system.simulator;
    system.simulator.intercept(() =>
      requests.some(({ status }) => status === 429) ? undefined : { status: 429, resetInSeconds: 6 },
    );
    await system.lifecycle(known[0].uuid).signal('refresh');
    const pausedUntil = await until('it has paused', async () => (await system.status()).recurly.allowance.pausedUntil);
    const sent = requests.length;

    system.site.cancel(known[1].uuid);
    await Promise.all([system.notify(), system.api.call('POST', '/accounts/recurly/payer-2/refresh')]);
    assert.ok(requests[sent].at >= Date.parse(pausedUntil));
    await system.assertTrue('payer-1');
  });

  it('asks Recurly nothing to answer an access read', async () => {
    await until('all is quiet', async () => (await system.lifecycle(known[0].uuid).query('status')).pending === 0);
    const sent = system.simulator.requests.length;
    assert.deepEqual([(await system.access('payer-3')).access, (await system.access('stranger')).known], [true, false]);
    assert.equal(system.simulator.requests.length, sent);
  });
});
