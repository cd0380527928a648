import assert from 'node:assert/strict';
import { watchForBacklog } from '../../../src/temporal/backlog.js';

describe('a backlog', () => {
  /** How long background work pauses, if the first `count` seconds each bring a notification of this age. */
  async function pauseMs(ageMs, count = 1) {
    let now = 0;
    const wait = async (ms) => {
      now += ms;
      if (--count > 0) backlog.record(`at-${now}`, ageMs);
    };
    const backlog = watchForBacklog(wait, () => now);
    backlog.record('first', ageMs);
    await backlog.giveWay();
    return now;
  }

  it('pauses background work for a notification that has waited, unless it has been stuck for long', async () => {
    assert.deepEqual([await pauseMs(500), await pauseMs(5000), await pauseMs(3_600_000)], [0, 2000, 0]);
  });

  it('lets background work take a step every ten seconds, however long it lasts', async () => {
    assert.equal(await pauseMs(5000, 100), 10_000);
  });

  it('rests background work only while notifications are arriving', async () => {
    let now = 0;
    const rests = [];
    const backlog = watchForBacklog(
      async (ms) => void rests.push(ms),
      () => now,
    );
    await backlog.restAfter(10);
    backlog.record('prompt', 0);
    for (const workedMs of [20, 5000]) await backlog.restAfter(workedMs);
    now += 60_000;
    await backlog.restAfter(30);
    assert.deepEqual(rests, [40, 1000]);
  });

  it('is large from the tenth late notification, and a retry does not count again', () => {
    const backlog = watchForBacklog();
    for (let n = 0; n < 30; n++) {
      backlog.record(`prompt-${n}`, 500);
      backlog.record(`late-${n % 9}`, 5000);
    }
    assert.equal(backlog.isLarge(), false);
    backlog.record('tenth', 3_600_000);
    assert.equal(backlog.isLarge(), true);
  });
});
