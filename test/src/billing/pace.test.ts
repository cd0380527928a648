import assert from 'node:assert/strict';
import { FIRST_PACE, paceAfter, roomFor } from '../../../src/billing/pace.js';

describe('the pace of requests to an endpoint', () => {
  /** The open requests at each of 500 answers from a receiver that is kept as busy as the limit allows. */
  function limits(msWith, pace = FIRST_PACE) {
    return Array.from({ length: 500 }, () => {
      const open = roomFor('background', pace, { live: 0, background: 0 });
      pace = paceAfter(pace, 'delivered', msWith(open), open);
      return open;
    });
  }
  const fast = { limit: 90, usualMs: 10 };

  it('grows from 2 to 90 for a receiver that keeps up, however far away it is', () => {
    for (const ms of [1, 300, 9000]) assert.deepEqual([limits(() => ms)[0], Math.max(...limits(() => ms))], [2, 90]);
  });

  it('stays low for a receiver that answers one request at a time', () => {
    assert.equal(Math.max(...limits((open) => open * 2000)), 5);
    assert.equal(Math.max(...limits((open) => open * 10)), 5);
  });

  it('does not take a first answer, which had to wait for a connection, for the usual', () => {
    let answers = 0;
    assert.ok(Math.max(...limits((open) => (answers++ === 0 ? 300 : open * 10))) <= 12);
  });

  it('falls when answers slow down, and grows again if fewer requests make them no quicker', () => {
    const after = limits(() => 400, fast);
    assert.deepEqual([Math.min(...after), after.at(-1)], [2, 90]);
  });

  it('does not grow while it is not used, or on a refusal', () => {
    const pace = { limit: 8, usualMs: 10 };
    assert.equal(paceAfter(pace, 'delivered', 10, 4).limit, 8);
    assert.deepEqual(paceAfter(pace, 'refused', 10, 8), pace);
  });

  it('falls when a receiver is slow to refuse, as when it has run out of database connections', () => {
    assert.equal(paceAfter(fast, 'refused', 5000, 90).limit, 89);
  });

  it('halves at each sign of overload, down to 2', () => {
    const overloaded = (pace) => paceAfter(pace, 'overloaded', 1, 1).limit;
    assert.deepEqual([overloaded(fast), overloaded({ limit: 3 })], [45, 2]);
  });

  it('keeps ten places for live events, and so never has more than 100 requests open', () => {
    const room = (pace, live, background) =>
      ['live', 'background'].map((kind) => roomFor(kind, pace, { live, background }));
    assert.deepEqual(room(FIRST_PACE, 0, 0), [10, 2]);
    assert.deepEqual(room(fast, 0, 90), [10, 0]);
    assert.deepEqual(room(fast, 10, 90), [0, 0]);
    assert.deepEqual(room(fast, 20, 30), [40, 40]);
  });
});
