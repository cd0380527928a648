import assert from 'node:assert/strict';
import { until, useSystem } from '../support/system.js';

describe('promise 5: each observed change is recorded once, and delivered at least once under one id', () => {
  const system = useSystem();

  it('makes one event and one line of the five notifications of a change', async () => {
    const { uuid } = await system.subscribe({ account: 'five' });
    const receiver = await system.addReceiver(['subscription.*', 'access.changed']);
    system.site.renew(uuid);
    const notifications = system.site.takeNotifications();
    const renewed = notifications.find(({ type }) => type === 'subscription.renewed');
    const answers = await Promise.all([...notifications, { ...renewed, id: 'another' }].map(system.recurly.send));
    assert.equal(new Set((await system.untilProcessed(answers)).map(({ id }) => id)).size, 5);
    await until('all is delivered', async () => (await system.status()).pending.deliveries === 0);

    assert.deepEqual(
      receiver.events.map(({ type }) => type),
      ['subscription.renewed'],
    );
    assert.equal((await system.timeline('five')).filter(({ type }) => type === 'subscription.renewed').length, 1);
  });

  it('delivers under the same id after a refusal and a restart', async () => {
    const receiver = await system.addReceiver(['access.changed']);
    const refused = [];
    receiver.answer = ({ id }) => (refused.push(id), { status: 503, headers: { 'retry-after': '3' } });
    await system.subscribe({ account: 'again' });
    await until('it was refused', () => refused.length > 0);
    await system.service.stop();
    receiver.answer = () => ({ status: 200 });
    await system.start();

    const [event] = await until('it arrives', () => receiver.events.length > 0 && receiver.events);
    assert.deepEqual(new Set(refused), new Set([event.id]));
    assert.deepEqual(event.data, await system.access('again'));
  });
});
