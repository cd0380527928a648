import assert from 'node:assert/strict';
import { createRandom } from '../../../../../src/dev/fake-providers/random.js';
import { createRecurlySender, planSends, signRecurly } from '../../../../../src/dev/fake-providers/recurly/sender.js';
import { startReceiver } from '../receiver.js';

describe('the Recurly sender', () => {
  const numbers = Array.from({ length: 1000 }, (_, n) => n);
  const ascending = (list) => list.toSorted((a, b) => a - b);

  it('signs the milliseconds and the body with the text of the secret', () => {
    // printf '1700000000123.{"id":"é"}' | openssl dgst -sha256 -hmac abcdef
    assert.equal(
      signRecurly('abcdef', '{"id":"é"}', 1700000000123),
      '1700000000123,1d67027d9f971a0cb983ed4946e38630a24311f9d302391547a9541892c1a745',
    );
  });

  it('sends everything once and in order unless told otherwise', () => {
    assert.deepEqual(planSends(numbers), { sends: numbers, dropped: [] });
  });

  it('drops, repeats and shuffles as asked, the same way for the same seed', () => {
    const plan = () => planSends(numbers, { random: createRandom(5), drop: 0.1, repeat: 0.3, shuffle: true });
    const { sends, dropped } = plan();
    const distinct = new Set(sends);
    assert.deepEqual(ascending([...distinct, ...dropped]), numbers);
    assert.ok(Math.abs(dropped.length - 100) < 35);
    assert.ok(Math.abs(sends.length - distinct.size - 270) < 50);
    assert.notDeepEqual(sends, ascending(sends));
    assert.deepEqual(plan(), { sends, dropped });
  });

  it('refuses a percentage where a probability belongs', () => {
    assert.throws(() => planSends(numbers, { drop: 10 }), /drop must be from 0 to 1/);
  });

  it('posts a repeat under the same id, signed at the time of sending, and reports the answers', async () => {
    const receiver = await startReceiver();
    try {
      receiver.status = 503;
      const notification = { id: 'n1', type: 'subscription.created', body: '{"id":"abc"}' };
      const before = Date.now();
      const report = await createRecurlySender({ url: receiver.url, secret: 's' }).sendAll([notification], {
        repeat: 1,
      });
      assert.deepEqual(report, { sent: Array(2).fill({ notification, status: 503, body: 'noted' }), dropped: [] });
      for (const { headers, body } of receiver.received) {
        const signedAt = parseInt(headers['recurly-signature']);
        assert.ok(signedAt >= before);
        assert.equal(headers['recurly-signature'], signRecurly('s', notification.body, signedAt));
        assert.deepEqual([headers['recurly-notification-id'], body], ['n1', notification.body]);
      }
    } finally {
      await receiver.close();
    }
  });
});
