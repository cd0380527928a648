import assert from 'node:assert/strict';
import fc from 'fast-check';
import { DAY, HOUR, SECOND } from '../../../../src/billing/time.js';
import { createSite } from '../../../../src/dev/fake-providers/recurly/site.js';
import { playDeadlines } from '../../../../src/dev/simulation/clock.js';

const START = Date.UTC(2027, 0, 1);
const SPAN = 40 * DAY;

/** Each customer's card is declined. A workflow starts at the failed renewal, and reminds after each of its waits. */
const customers = fc.array(
  fc.record({
    periodSeconds: fc.tuple(fc.integer({ min: 1, max: 30 }), fc.nat(2)).map(([days, more]) => days * 86_400 + more),
    waits: fc.array(fc.constantFrom(1500, HOUR, DAY, 3 * DAY, 7 * DAY), { maxLength: 4 }),
  }),
  { minLength: 1, maxLength: 4 },
);
const splits = fc
  .array(
    fc.oneof(
      fc.nat(SPAN),
      fc.nat(40).map((days) => days * DAY),
    ),
    { maxLength: 8 },
  )
  .map((cuts) => [...cuts, SPAN].sort((a, b) => a - b).map((cut, index, all) => cut - (all[index - 1] ?? 0)));

/** Returns what was played in the span, as `[what, milliseconds after the start]`. Each deadline takes `costMs` of real time. */
async function play(accounts, advances, costMs) {
  const site = createSite();
  site.setDunning({ days: 21, retryEveryDays: 7 });
  site.setClock(START / SECOND);
  const runs = accounts.map(({ periodSeconds, waits }, index) => {
    const { uuid } = site.subscribe({ account: `account-${index}`, periodSeconds });
    site.account(`account-${index}`).cardFails = true;
    return { uuid, index, waits: [...waits], wakeAt: undefined };
  });
  site.takeNotifications();

  const [clock, played] = [{ aheadMs: 0, playedTo: START }, []];
  let realTime = START;
  const waitAgain = (run, at) => (run.wakeAt = at + (run.waits.shift() ?? Infinity));
  const source = (next, act) => ({
    next,
    async play(at) {
      assert.ok(realTime + clock.aheadMs >= at, "billhook's clock has reached the deadline");
      realTime += costMs;
      act(at);
    },
  });
  const sources = [
    source(
      () => site.nextDeadline() * SECOND,
      (at) => {
        site.setClock(at / SECOND);
        site.tick();
        played.push(...site.takeNotifications().map(({ type }) => [type, at - START]));
        for (const run of runs) if (run.wakeAt === undefined && site.unpaid(run.uuid)) waitAgain(run, at);
      },
    ),
    source(
      () => Math.min(...runs.map(({ wakeAt = Infinity }) => wakeAt)),
      (at) => {
        for (const run of runs.filter(({ wakeAt }) => wakeAt <= at)) {
          played.push([`reminder ${run.index}`, at - START]);
          waitAgain(run, at);
        }
      },
    ),
  ];
  for (let ms of advances) while ((ms = await playDeadlines(clock, ms, sources, () => realTime)) > 0);
  assert.ok(clock.aheadMs >= SPAN && clock.aheadMs < SPAN + SECOND, 'the clock moves by the span');
  return played.filter(([, at]) => at <= SPAN);
}

describe('playing deadlines', () => {
  it('gives the same reminders at the same billing times for any split of an advance, on a machine of any speed', async () => {
    const property = fc.asyncProperty(customers, splits, fc.nat(6 * SECOND), async (accounts, split, costMs) => {
      const whole = await play(accounts, [SPAN], 0);
      assert.deepEqual(await play(accounts, split, costMs), whole);
      for (const [index, { periodSeconds, waits }] of accounts.entries()) {
        let at = periodSeconds * SECOND;
        assert.deepEqual(
          whole.filter(([what]) => what === `reminder ${index}`).map(([, time]) => time),
          waits.map((wait) => (at += wait)).filter((time) => time <= SPAN),
        );
      }
    });
    await fc.assert(property, { seed: 26, numRuns: 200 });
  });

  it("plays Recurly's retry before a workflow's deadline of the same moment", async () => {
    const played = await play([{ periodSeconds: 86_400, waits: [7 * DAY] }], [SPAN], 0);
    const sameMoment = played.filter(([, at]) => at === 8 * DAY).map(([what]) => what);
    assert.deepEqual([sameMoment.includes('payment.failed'), sameMoment.at(-1)], [true, 'reminder 0']);
  });
});
