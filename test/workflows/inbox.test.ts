/** The queue alone. Its timer needs Temporal, and is tested in subscription-lifecycle.temporal.ts. */
import assert from 'node:assert/strict';
import { causeOf } from '../../workflows/causes.js';
import { Inbox } from '../../workflows/inbox.js';
import { MAX_ACTOR_LENGTH, MAX_REASON_LENGTH } from '../../workflows/messages.js';

const notified = (key, signal = 'refresh') => causeOf(signal, { notification: key });
const inboxOf = (...keys) => new Inbox(keys.map((key) => notified(key)));
const takeKeys = (inbox) => inbox.answer(async (causes) => causes.map(({ key }) => key));

describe("a subscription's inbox", () => {
  it('gives one fetch all that is waiting, in order, and a signal that came twice only once', async () => {
    const inbox = inboxOf('carried');
    for (const key of ['a', 'b', 'a']) inbox.put(notified(key));
    assert.deepEqual(await takeKeys(inbox), ['carried', 'a', 'b']);
    assert.equal(inbox.pending, 0);
  });

  it('keeps for the next fetch what arrives during one, even a repeat of what that one answers', async () => {
    const inbox = inboxOf('a');
    await inbox.answer(async (causes) => {
      for (const key of ['a', 'b']) inbox.put(notified(key));
      assert.equal(causes.length, 1);
    });
    assert.deepEqual(await takeKeys(inbox), ['a', 'b']);
  });

  it('counts a signal as pending until its fetch has ended', async () => {
    const inbox = inboxOf('a', 'b');
    assert.equal(await inbox.answer(async () => inbox.pending), 2);
    assert.equal(inbox.pending, 0);
  });

  it('loses nothing when a fetch fails: its signals go back, ahead of later ones and once each', async () => {
    const inbox = inboxOf('a', 'b');
    const failing = inbox.answer(async () => {
      for (const key of ['c', 'a']) inbox.put(notified(key));
      throw new Error('Recurly is down');
    });
    await assert.rejects(failing, /Recurly is down/);
    assert.equal(inbox.pending, 3);
    assert.deepEqual(await takeKeys(inbox), ['a', 'b', 'c']);
  });

  it("answers a flood of the longest signals in batches that each fit Temporal's 2 MB payload", async () => {
    const longest = { actor: '€'.repeat(MAX_ACTOR_LENGTH), reason: '€'.repeat(MAX_REASON_LENGTH) };
    const flood = Array.from({ length: 2000 }, (_, n) => ({ key: `${n}`, from: 'operator', ...longest }));
    const inbox = new Inbox([...flood]);
    const batches = [];
    while (inbox.pending > 0) await inbox.answer(async (causes) => batches.push(causes));
    assert.deepEqual(batches.flat(), flood);
    for (const batch of batches) assert.ok(Buffer.byteLength(JSON.stringify(batch)) < 2_000_000);
  });

  it('tells whether a renewal is waiting, and not once it has been answered', async () => {
    const inbox = inboxOf('a');
    assert.equal(inbox.holds('renew'), false);
    inbox.put(notified('b', 'renew'));
    assert.equal(inbox.holds('renew'), true);
    await takeKeys(inbox);
    assert.equal(inbox.holds('renew'), false);
  });
});
