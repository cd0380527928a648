import assert from 'node:assert/strict';
import { active, assertOnly, at, checked, event, iso, judge, moment, read, told, truth } from './observations.js';

const block = { access: false, plan: null, until: null, reason: 'block 1' };
const grant = { access: true, plan: 'gift', until: null, reason: 'grant 1' };
const request = (override, asked, confirmed) => ({
  account: 'acme',
  override,
  askedAt: at(asked),
  confirmedAt: confirmed && at(confirmed),
});

const paying = checked(2, active);
const blocked = { ...paying, access: false, plans: [], override: block };
const granted = { ...paying, plans: ['gift', 'pro'], override: grant };
const announced = (second, answer) => event('access.changed', second, answer);

/** A payer, with an override that is asked for at second 5 and confirmed at 7. */
const lasting = (answer) => ({
  overrides: [request(answer.override, 5, 7)],
  events: [told(2, active), announced(6, answer)],
  answers: new Map([['acme', answer]]),
});

describe('the chaos oracle, on overrides', () => {
  it('accepts either answer while a block is being made', () => {
    assert.deepEqual(judge({ ...lasting(blocked), reads: [read(6, paying), read(6, blocked), read(8, blocked)] }), []);
  });

  it('catches a read that ignores a confirmed block', () => {
    assertOnly('override', /no override, which was not in force/, { ...lasting(blocked), reads: [read(8, paying)] });
  });

  it('catches a block that shows before anyone asked for it', () => {
    assertOnly('override', /"block 1", which was not in force/, { ...lasting(blocked), reads: [read(4, blocked)] });
  });

  it('catches an answer that shows a block and gives access', () => {
    assertOnly('override', /does not obey/, { ...lasting(blocked), reads: [read(8, { ...paying, override: block })] });
  });

  it('catches a grant without its plan', () => {
    assertOnly('override', /does not obey/, { ...lasting(granted), reads: [read(8, { ...paying, override: grant })] });
  });

  it('catches a grant that takes a paid plan away', () => {
    const answers = new Map([['acme', { ...granted, plans: ['gift'] }]]);
    assertOnly('answer', /"plans":\["gift"\].*should have.*"gift","pro"/, { ...lasting(granted), answers });
  });

  it('catches a grant that is lost on an account with no subscription', () => {
    const events = [announced(6, { ...truth(), access: true, plans: ['gift'], override: grant })];
    const run = { ...lasting(granted), events, histories: new Map(), answers: new Map([['acme', truth()]]) };
    assertOnly('answer', /acme has {"access":false/, run);
  });

  it('catches a block that the receiver never heard of', () => {
    assertOnly('receiver', /has {"access":true/, { ...lasting(blocked), events: [told(2, active)] });
  });

  it('catches a block that outlives its clearing, but not one whose clearing may have failed', () => {
    const events = [told(2, active), announced(6, blocked), told(13, active)];
    const overrides = [request(block, 5, 7), request(null, 8), request(null, 12, 14)];
    assert.deepEqual(judge({ events, overrides, reads: [read(10, blocked)] }), []);
    assertOnly('override', /not in force/, { events, overrides, reads: [read(15, blocked)] });
  });

  describe('that lapse', () => {
    const lapsing = { ...blocked, override: { ...block, until: iso(10) } };
    const run = {
      overrides: [request(lapsing.override, 5, 7)],
      events: [told(2, active), announced(6, lapsing), told(11, active)],
    };

    it('catches one that ends late, or early', () => {
      assert.deepEqual(judge({ ...run, reads: [read(9, lapsing), read(10, paying)] }), []);
      assertOnly('override', /"block 1"/, { ...run, reads: [read(10, lapsing)] });
      assertOnly('override', /no override/, { ...run, reads: [read(9, paying)] });
    });

    it('catches one whose end the receiver never heard of', () => {
      assertOnly('receiver', /has {"access":false/, { ...run, events: run.events.slice(0, 2) });
    });

    it('takes no excuse from a block for a "no" that comes after it', () => {
      const reads = [read(12, truth())];
      assertOnly('lost access', /by a read/, { ...run, history: [moment(-9, active)], reads });
    });
  });
});
