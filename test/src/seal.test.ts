import assert from 'node:assert/strict';
import { createSealer } from '../../src/seal.js';

const sealer = createSealer(Buffer.alloc(32, 1));
const other = createSealer(Buffer.alloc(32, 2));

describe('sealing', () => {
  it('opens what it sealed, and never seals the same way twice', () => {
    assert.equal(sealer.open(sealer.seal('Zoë 🧾')), 'Zoë 🧾');
    assert.notEqual(sealer.seal('text'), sealer.seal('text'));
  });

  it("refuses another key's value, and one that was altered or cut", () => {
    const sealed = sealer.seal('a secret');
    for (const bad of [other.seal('a secret'), `${sealed.slice(0, -4)}AAAA`, sealed.slice(0, 20), '']) {
      assert.throws(() => sealer.open(bad), { code: 'wrong_key' });
    }
  });

  it('opens format v1 as released, and keeps its labels and fingerprint', () => {
    assert.equal(sealer.open('v1.by7Tm88WRkW26JPBk4ZAY0UdXZIjJtg8NGWQjY45kHM0G6iMf8RG9w'), 'sealed by v1');
    assert.deepEqual(
      [sealer.label('payer@example.com'), sealer.fingerprint],
      ['digest:8803843773b59d727e6e', '1000a611d7df11df'],
    );
  });

  describe('with several keys', () => {
    const [older, newer] = [Buffer.alloc(32, 1), Buffer.alloc(32, 2)];

    it('seals with the first, opens with all, and seals again only what another has sealed', () => {
      const both = createSealer([newer, older]);
      const values = { old: sealer.seal('a'), current: both.seal('b'), text: `v1.${'x'.repeat(40)}` };
      const resealed = JSON.parse(both.reseal(JSON.stringify(values)));
      assert.deepEqual([both.open(values.old), other.open(resealed.old)], ['a', 'a']);
      assert.deepEqual({ ...resealed, old: values.old }, values);
    });

    it('keeps the digests of the key that 0.1.0 had, and needs that key until the record is sealed again', () => {
      const [both, last] = [createSealer([newer, older]), createSealer(newer)];
      assert.equal(both.useRecord({ fingerprint: sealer.fingerprint }), true);
      const record = both.record();
      assert.equal(last.useRecord(record), false);
      assert.equal(last.useRecord({ ...record, sealedDigestKey: both.reseal(record.sealedDigestKey) }), true);
      assert.deepEqual([both.label('acme'), last.label('acme')], [sealer.label('acme'), sealer.label('acme')]);
    });
  });

  it('hides every account code by default', () => {
    for (const code of ['john.smith', '+14155550123', '7']) {
      const ref = sealer.toAccountRef('recurly', code);
      assert.match(ref.label, /^digest:[\da-f]{20}$/);
      assert.equal(sealer.accountCode(ref), code);
    }
  });

  it('shows a plain account code where that is asked for, and hides any other', () => {
    const sealer = createSealer(Buffer.alloc(32, 1), { plainCodes: true });
    assert.deepEqual(sealer.toAccountRef('recurly', 'acme-007'), { provider: 'recurly', label: 'acme-007' });
    for (const code of ['payer@example.com', 'First Last', '" or 1=1', 'x'.repeat(65), 'digest:00']) {
      const ref = sealer.toAccountRef('recurly', code);
      assert.match(ref.label, /^digest:[\da-f]{20}$/);
      assert.equal(sealer.accountCode(ref), code);
      assert.notEqual(ref.label, other.label(code));
    }
  });
});
