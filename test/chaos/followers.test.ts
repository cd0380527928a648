import assert from 'node:assert/strict';
import { active, assertOnly, canceled, checked, judge, reported, told } from './observations.js';

describe('the chaos oracle, on the endpoint that is a workflow', () => {
  const run = (state) => ({ account: 'acme', startedBy: 'evt_1', document: state && checked(2, state) });
  const events = [told(2, active), reported('past_due', 3, active)];

  it('finds nothing in a run that holds the answer', () =>
    assert.deepEqual(judge({ events, followers: [run(active)] }), []));

  it('catches an event that started two runs', () =>
    assertOnly('follower', /started 2 runs/, { followers: [run(null), run(active)] }));

  it('catches a run that missed a change', () =>
    assertOnly('follower', /old document/, { followers: [run(canceled)] }));

  it('catches a debt that nothing follows', () =>
    assertOnly('follower', /no workflow follows/, { events, followers: [run(null)] }));
});
