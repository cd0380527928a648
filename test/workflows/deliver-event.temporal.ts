import assert from 'node:assert/strict';
import { path } from '../support/path.js';
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { untilIdle } from '../support/histories.js';
import { until, useSystem } from '../support/system.js';

describe('deliverEvent', () => {
  const system = useSystem({ env: { BILLHOOK_DELIVERY_BACKOFF: '1ms' } });

  /** Each test listens for a type of its own. */
  async function listen(type, answer) {
    const receiver = Object.assign(await system.addReceiver([`rebatepay.${type}`]), { answer });
    const emit = async () => system.untilProcessed([await system.rebatePay.send(rebatePayNotification(type, {}))]);
    const deliveries = () => system.list('/deliveries', { endpoint: receiver.id });
    const untilAll = (what, holds) =>
      until(what, async () => {
        const all = await deliveries();
        return all.length > 0 && all.every(holds) && all;
      });
    return { receiver, emit, deliveries, untilAll };
  }

  it('tries again until it is taken, follows no redirect, and records each attempt', async () => {
    const elsewhere = await system.addReceiver(['rebatepay.nothing']);
    const answers = [{ status: 500 }, { status: 307, headers: { location: elsewhere.url } }, { status: 200 }];
    const { receiver, emit, untilAll } = await listen('retried', () => answers.shift());
    await emit();
    const [{ attempts, event }] = await untilAll('it is delivered', ({ state }) => state === 'delivered');
    assert.deepEqual(
      attempts.map(({ status }) => status),
      [500, 307, 200],
    );
    assert.deepEqual(
      receiver.events.map(({ id }) => id),
      [event],
    );
  });

  it('honours Retry-After, until an operator says to try now, once for each key', async () => {
    const { emit, untilAll, deliveries } = await listen('later', () => ({
      status: 429,
      headers: { 'retry-after': '3600' },
    }));
    await emit();
    const [{ id, attempts, nextAttemptAt }] = await untilAll('it was tried', ({ attempts }) => attempts.length === 1);
    assert.equal(Math.round((Date.parse(nextAttemptAt) - Date.parse(attempts[0].at)) / 60_000), 60);

    const retry = () =>
      system.api.call('POST', path`/deliveries/${id}/retry`, { headers: { 'idempotency-key': 'same' } });
    await retry();
    const tried = await untilAll('it was tried again', ({ attempts }) => attempts.length === 2);
    await retry();
    assert.deepEqual(await deliveries(), tried);
  });

  it('disables an endpoint that answers 410, keeps its events as dead letters, and sends them all on a retry', async () => {
    const { receiver, emit, untilAll } = await listen('gone', () => ({ status: 410 }));
    await emit();
    await untilAll('it is dead', ({ state }) => state === 'dead');
    await emit();
    assert.deepEqual(
      (await untilAll('both are dead', ({ state }) => state === 'dead')).map(({ attempts }) => attempts.length),
      [0, 1],
    );
    assert.deepEqual((await system.status()).failures, { notifications: 0, deadLetters: 2, disabledEndpoints: 1 });

    receiver.answer = () => ({ status: 204 });
    await system.api.call('POST', path`/endpoints/${receiver.id}/retry`);
    await untilAll('both are delivered', ({ state }) => state === 'delivered');
    assert.equal(receiver.events.length, 2);
  });

  it('lets neither a subscription nor another endpoint wait for an endpoint that hangs', async () => {
    let release;
    const hang = new Promise((resolve) => (release = resolve));
    const hanging = Object.assign(await system.addReceiver(['access.changed']), { answer: () => hang });
    const healthy = await system.addReceiver(['access.changed']);
    try {
      const { uuid } = await system.subscribe({ account: 'unhindered' });
      await untilIdle(system.lifecycle(uuid));
      await until('the healthy one has it', () => healthy.events.length === 1);
      // Anything that had waited would have gone on only once the attempt had timed out, and been recorded.
      assert.deepEqual((await system.list('/deliveries', { endpoint: hanging.id }))[0].attempts, []);

      system.site.expire(uuid);
      await system.notifyOnly('subscription.expired');
      await until('the healthy one has both', () => healthy.events.length === 2);
      assert.equal((await system.access('unhindered')).access, false);
    } finally {
      release({ status: 200 });
    }
  });

  it('keeps the backlog of an endpoint that hangs out of Temporal, and sends each once when it is back', async () => {
    const held = [];
    const { receiver, deliveries, untilAll } = await listen(
      'backlog',
      () => new Promise((answer) => held.push(answer)),
    );
    const sent = await system.rebatePay.sendAll(Array.from({ length: 24 }, () => rebatePayNotification('backlog', {})));
    await system.untilProcessed(sent.sent);
    await until('the window is full', () => held.length >= 10);
    await system.reconcile();

    const hasWorkflow = ({ id }) =>
      system.client.workflow
        .getHandle(`delivery:${id}`)
        .describe()
        .then(Boolean, () => false);
    // On a slow machine, a request may have timed out and made room.
    const untried = (await deliveries()).filter(({ attempts }) => attempts.length === 0);
    assert.ok((await Promise.all(untried.map(hasWorkflow))).filter(Boolean).length <= 10);
    assert.ok(untried.length >= 14);

    let requests = held.length;
    receiver.answer = () => (requests++, { status: 204 });
    for (const answer of held) answer({ status: 204 });
    const delivered = await untilAll('all are delivered', ({ state }) => state === 'delivered');
    assert.equal(delivered.length, 24);
    assert.equal(delivered.flatMap(({ attempts }) => attempts).length, requests);
  });

  it("makes a further attempt for an operator's retry during one that is answered 410", async () => {
    let answer;
    const { receiver, emit, deliveries, untilAll } = await listen(
      'raced',
      () => new Promise((resolve) => (answer = resolve)),
    );
    await emit();
    await until('it is being tried', () => answer);
    await system.api.call('POST', path`/deliveries/${(await deliveries())[0].id}/retry`);
    receiver.answer = () => ({ status: 204 });
    answer({ status: 410 });
    const [{ attempts }] = await untilAll('it has ended', ({ state }) => state !== 'pending');
    assert.deepEqual(
      attempts.map(({ status }) => status),
      [410, 204],
    );
  });

  it('is started again by reconcile when its workflow has been lost', async () => {
    const answers = [{ status: 503, headers: { 'retry-after': '3' } }, { status: 200 }];
    const { emit, untilAll } = await listen('stranded', () => answers.shift());
    await emit();
    const [{ id, nextAttemptAt }] = await untilAll('it was tried', ({ attempts }) => attempts.length > 0);
    await system.client.workflow.getHandle(`delivery:${id}`).terminate();
    await until('it is overdue', () => Date.now() > Date.parse(nextAttemptAt) + 500);
    await system.reconcile();
    assert.equal((await untilAll('it is delivered', ({ state }) => state === 'delivered'))[0].attempts.length, 2);
  });

  it('gives up when its attempts are used, naming the error', async () => {
    const { receiver, emit, untilAll } = await listen('refused', undefined);
    await receiver.close();
    await emit();
    // The waits grow, so the later ones are cut short as the Web UI would.
    const [{ id }] = await untilAll('it was tried', ({ attempts }) => attempts.length > 0);
    const hurry = setInterval(
      () =>
        system.client.workflow
          .getHandle(`delivery:${id}`)
          .signal('retry')
          .catch(() => undefined),
      200,
    );
    const [{ attempts }] = await untilAll('it is dead', ({ state }) => state === 'dead').finally(() =>
      clearInterval(hurry),
    );
    assert.deepEqual(
      attempts.map(({ error }) => error),
      Array(13).fill('ECONNREFUSED'),
    );
  });
});
