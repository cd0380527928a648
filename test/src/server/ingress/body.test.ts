import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { createBodyReader } from '../../../../src/server/ingress/body.js';
import { MAX_ARRIVING_BYTES, MAX_BODY_BYTES } from '../../../../src/providers/verify/limits.js';

describe('bodies that are still arriving', () => {
  const nearlyAll = Buffer.alloc(MAX_BODY_BYTES - 1);
  const ROOM = MAX_ARRIVING_BYTES / MAX_BODY_BYTES;
  let read;
  beforeEach(() => (read = createBodyReader()));

  /** `end()` resolves to the body's length, or to why it was refused. */
  function begin(chunk) {
    const request = Object.assign(new EventEmitter(), { headers: {} });
    const outcome = read(request, Date.now()).then(
      ({ length }) => length,
      ({ cause }) => cause,
    );
    request.emit('data', chunk);
    return { request, end: () => (request.emit('end'), outcome) };
  }
  const stopShort = (count) => Array.from({ length: count }, () => begin(nearlyAll));
  const countKept = async (bodies) =>
    (await Promise.all(bodies.map(({ end }) => end()))).filter((outcome) => outcome !== 'overloaded').length;

  it('share a fixed amount of memory, and those that stop short make room for a slow small one and a quick large one', async () => {
    const small = begin(Buffer.from('{"id":'));
    const earlier = stopShort(200);
    const large = begin(Buffer.alloc(MAX_BODY_BYTES));
    const later = stopShort(20);
    assert.deepEqual([await small.end(), await large.end()], [6, MAX_BODY_BYTES]);
    assert.equal(await countKept([...earlier, ...later]), ROOM - 2);
  });

  it('pay for each chunk, so that a trickle cannot hold more than it seems to', async () => {
    const trickle = begin(Buffer.from(' '));
    for (let sent = 0; sent < MAX_BODY_BYTES / 2; sent++) trickle.request.emit('data', nearlyAll.subarray(0, 1));
    assert.equal(await trickle.end(), 'overloaded');
  });

  it('give their memory back when they end or hang up', async () => {
    await countKept(stopShort(ROOM / 2));
    stopShort(ROOM / 2).forEach(({ request }) => request.emit('close'));
    assert.equal(await countKept(stopShort(ROOM - 1)), ROOM - 1);
  });
});
