import assert from 'node:assert/strict';
import { checkClock } from '../../../../src/cli/standalone/doctor/run.js';

describe('billhook doctor', () => {
  it('warns of a clock that is seconds off, and fails one that is minutes off', () => {
    assert.equal(checkClock({ "Recurly's": -900, "the store's": undefined }).outcome, 'ok');
    assert.equal(checkClock({ "Recurly's": 20_000 }).outcome, 'warning');
    const { outcome, detail } = checkClock({ "the store's": 0, "Recurly's": -840_000 });
    assert.equal(outcome, 'failed');
    assert.match(detail, /14 minutes behind Recurly's\. .*NTP/);
  });
});
