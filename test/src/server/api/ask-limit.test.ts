import assert from 'node:assert/strict';
import { createAskLimit } from '../../../../src/server/api/ask-limit.js';

describe('asking a provider about unknown accounts', () => {
  const never = () => new Promise(() => undefined);

  it('shares one question among the reads of an account, and has few open', () => {
    const limit = createAskLimit();
    assert.equal(limit.ask('a', never), limit.ask('a', assert.fail));
    const others = Array.from({ length: 100 }, (_, n) => limit.ask(String(n), never));
    assert.ok(others.filter(Boolean).length < 5);
  });

  it('asks about under one a second, however many are read', async () => {
    let now = 1_000_000;
    const limit = createAskLimit(() => now);
    let asked = 0;
    for (let n = 0; n < 600; n++, now += 100) await limit.ask(String(n), async () => asked++);
    assert.ok(asked > 10 && asked < 60, `${asked} in a minute`);
  });

  it('remembers an answer, but not a failure', async () => {
    const limit = createAskLimit();
    await limit.ask('answered', async () => undefined);
    await assert.rejects(limit.ask('failed', () => Promise.reject(new Error('Down'))));
    assert.deepEqual([limit.wasAsked('answered'), limit.wasAsked('failed')], [true, false]);
  });
});
