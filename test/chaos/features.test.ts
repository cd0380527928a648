import assert from 'node:assert/strict';
import { active, assertOnly, at, checked, event, judge, read, told } from './observations.js';

const without = checked(2, active);
const withSso = { ...without, features: { sso: true } };
const announced = (second, answer) => event('access.changed', second, answer);

/** A file that gives `sso` is confirmed at second 5. */
const run = {
  features: [{ plans: { pro: { sso: true }, basic: { fax: true } }, confirmedAt: at(5) }],
  events: [told(2, active), announced(6, withSso)],
};

describe('the chaos oracle, on features', () => {
  it('lets an answer lack a feature until the file is confirmed', () => {
    assert.deepEqual(judge({ ...run, reads: [read(4, without, 6), read(6, withSso)] }), []);
  });

  it('catches a read that lacks it afterwards, even one that says it is incomplete', () => {
    assertOnly('lost feature', /In a read, acme lacked sso/, { ...run, reads: [read(7, without)] });
    assertOnly('lost feature', /complete: false/, { ...run, reads: [read(7, { ...without, complete: false })] });
  });

  it('catches an event that takes it away, though it came back', () => {
    const events = [...run.events, announced(7, without), announced(8, withSso)];
    assertOnly('lost feature', /In an event, acme lacked sso/, { ...run, events });
  });

  it('catches a receiver that never heard of it', () => {
    assertOnly('lost feature', /receiver's last event/, { ...run, events: [told(2, active)] });
  });
});
