import assert from 'node:assert/strict';
import { active, canceled, expired, moment, NOTIFICATION, subscription, truth } from './observations.js';
import { assertOnly, at, forwarded, judge, reported, told } from './observations.js';

const MISSING = 'recurly:notification:n2-0123456789ab';
const loss = { at: at(10), inTemporal: [MISSING], inStore: [NOTIFICATION], subscriptions: ['old'] };
const sent = (id, second) => ({ id, sentAt: at(second) });
const lost = { acknowledged: [sent('n1', 1), sent('n2', 9)], losses: [loss] };

describe('the chaos oracle, after Temporal has lost its data', () => {
  it('excuses a notification that only Temporal held', () => {
    assert.deepEqual(judge(lost), []);
  });

  for (const [which, run] of Object.entries({
    'that Temporal did not hold': { losses: [{ ...loss, inTemporal: [] }] },
    'that the store had too': { losses: [{ ...loss, inStore: [NOTIFICATION, MISSING] }] },
    'that was acknowledged again afterwards': { acknowledged: [sent('n2', 11)] },
  })) {
    it(`does not excuse one ${which}`, () => {
      assertOnly('notification', /n2 .* recorded 0 times/, { ...lost, ...run });
    });
  }

  it('does not excuse one that reached the store just afterwards, and was left pending', () => {
    const recorded = [NOTIFICATION, MISSING].map((id) => ({ id, state: id === MISSING ? 'pending' : 'done' }));
    assertOnly('notification', /n2 .* is pending/, { ...lost, recorded });
  });

  it('does not excuse a Recurly answer that has not healed', () => {
    const history = [moment(1, active), moment(9, canceled)];
    assertOnly('answer', /active.*should have.*canceled/, {
      ...lost,
      history,
      answers: new Map([['acme', truth(active)]]),
    });
  });

  it('catches a live subscription whose workflow has not come back, unless it was terminated again', () => {
    const terminated = (second) => [{ at: at(second), workflowId: 'recurly:subscription:old' }];
    assertOnly('workflow', /old has had no workflow/, { ...lost, running: [], terminations: terminated(9) });
    assert.deepEqual(judge({ ...lost, running: [], terminations: terminated(11) }), []);
  });
});

describe('the chaos oracle, on ReBate Pay', () => {
  const pastDue = { ...subscription('old', 'past_due'), access: true };
  const stepsOf = (...types) => new Map([['acme', types.map((type, index) => ({ id: `n${index + 1}`, type }))]]);
  const answering = (answer) => ({ answers: new Map([['acme', answer]]) });

  it('excuses what a lost notification said, and nothing else', () => {
    const ended = {
      ...lost,
      history: [moment(1, active), moment(9, expired)],
      rebatePaySteps: stepsOf('subscription.created', 'subscription.ended'),
    };
    assert.deepEqual(judge({ ...ended, ...answering(truth(active)) }), []);
    assertOnly('answer', /should have.*active/, { ...ended, ...answering(truth()) });
  });

  it('still expects what the notifications after a lost one said', () => {
    const run = { ...lost, history: [moment(1, active), moment(12, pastDue)] };
    const rebatePaySteps = stepsOf('subscription.created', 'billing_record.paid', 'payment.failed');
    assertOnly('answer', /should have.*past_due/, { ...run, rebatePaySteps, ...answering(truth(active)) });
  });

  it('lets renewals read alike, but catches more of them than were paid', () => {
    const events = [told(2, active), reported('renewed', 3, active), reported('renewed', 4, active)];
    const paid = (times) => stepsOf('subscription.created', ...Array(times).fill('billing_record.paid'));
    assert.deepEqual(judge({ events, rebatePaySteps: paid(3) }), []);
    assertOnly('reported twice', /renewed came 2 times, and happened 1/, { events, rebatePaySteps: paid(2) });
  });

  it('catches a notification that is forwarded twice', () => {
    const event = { ...forwarded, id: 'evt_a', type: 'rebatepay.payment.failed', data: { id: 'evt_1' } };
    assertOnly('two ids', /evt_1 came as evt_a and evt_b/, {
      events: [told(2, active), event, { ...event, id: 'evt_b' }],
    });
  });
});
