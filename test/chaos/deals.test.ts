import assert from 'node:assert/strict';
import {
  active,
  assertOnly,
  at,
  checked,
  event,
  expired,
  iso,
  judge,
  moment,
  read,
  restored,
  told,
} from './observations.js';

const deal = { value: 500, until: null, reason: 'deal 1' };
const request = (asked, second) => ({
  account: 'acme',
  name: 'projects',
  deal: asked,
  askedAt: at(second),
  confirmedAt: at(second + 2),
});
const announced = (second, answer) => event('access.changed', second, answer);

const paying = checked(2, active);
const listing = (answer, shown = deal) => ({ ...answer, customFeatures: [{ name: 'projects', ...shown }] });
const withDeal = { ...listing(paying), features: { projects: 500 } };

/** A payer, with a deal that is asked for at second 5 and confirmed at 7. */
const run = { deals: [request(deal, 5)], events: [told(2, active), announced(6, withDeal)] };

describe('the chaos oracle, on deals', () => {
  it('accepts either answer while a deal is being made', () => {
    assert.deepEqual(judge({ ...run, reads: [read(6, paying), read(6, withDeal), read(8, withDeal)] }), []);
  });

  it('catches a read that lacks a confirmed deal, or has it before anyone asked', () => {
    assertOnly('deal', /no deal for projects, which was not in force/, { ...run, reads: [read(8, paying)] });
    assertOnly('deal', /"deal 1", which was not in force/, { ...run, reads: [read(4, withDeal)] });
  });

  it('catches a deal that is listed, but whose value is missing or another', () => {
    for (const features of [{}, { projects: true }, { projects: 510 }])
      assertOnly('deal', /and access, but projects was/, { ...run, reads: [read(8, { ...withDeal, features })] });
  });

  it('catches a deal that the receiver never heard of', () => {
    assertOnly('deal', /unset at the receiver, which should have 500/, { ...run, events: [told(2, active)] });
  });

  describe('of an account that has lost access', () => {
    const ended = listing(checked(11, expired));
    const lost = {
      ...run,
      history: [moment(1, active), moment(10, expired)],
      events: [...run.events, announced(11, ended)],
    };

    it('catches a value that still holds', () => {
      assert.deepEqual(judge({ ...lost, reads: [read(12, ended)] }), []);
      const reads = [read(12, { ...ended, features: withDeal.features })];
      assertOnly('deal', /no access, but projects was 500/, { ...lost, reads });
    });

    it('catches a deal that gives access', () => {
      const reads = [read(12, { ...ended, access: true, features: withDeal.features })];
      assertOnly('deal', /access through nothing but/, { ...lost, reads });
    });
  });

  it('catches a deal that ends late, or whose end the receiver never heard of', () => {
    const deals = [request({ ...deal, until: iso(10) }, 5)];
    const events = [...run.events, told(11, active)];
    assert.deepEqual(judge({ deals, events, reads: [read(9, withDeal), read(10, paying)] }), []);
    assertOnly('deal', /not in force/, { deals, events, reads: [read(10, withDeal)] });
    assertOnly('deal', /500 at the receiver/, { ...run, deals });
  });

  it('expects the deal in the backup after a restore', () => {
    const deals = [...run.deals, request(null, 12)];
    const events = [...run.events, told(13, active), announced(25, withDeal)];
    assert.deepEqual(judge({ deals, events, restore: restored(), reads: [read(15, paying), read(21, withDeal)] }), []);
    assertOnly('deal', /not in force/, { deals, events, restore: restored(), reads: [read(21, paying)] });
  });
});
