import assert from 'node:assert/strict';
import { createSealer } from '../../../src/runtime/seal.js';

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

    describe('of which one is retired', () => {
      const retire = (keys, record) => ({
        ...record,
        sealedDigestKey: createSealer(keys).retireLaterKeys(record.sealedDigestKey),
      });
      const record = retire([newer, older], sealer.record());
      /** The key that a process with these keys seals with, or undefined if it refuses the record. */
      function sealingKeyOf(keys, record) {
        const sealer = createSealer(keys);
        if (!sealer.useRecord(record)) return undefined;
        const values = [sealer.seal('a'), sealer.toAccountRef('recurly', 'acme').sealed];
        return keys.find((key) => values.every(createSealer(key).canOpen));
      }

      it('seals with the new key in either order, and needs both until the record is sealed again', () => {
        const lists = [[older, newer], [newer, older], [older], [newer]];
        assert.deepEqual(
          lists.map((keys) => sealingKeyOf(keys, record)),
          [newer, newer, undefined, undefined],
        );
        const finished = { ...record, sealedDigestKey: createSealer([newer, older]).reseal(record.sealedDigestKey) };
        assert.deepEqual(
          lists.map((keys) => sealingKeyOf(keys, finished)),
          [newer, newer, undefined, newer],
        );
      });

      it('can be rotated again, or back', () => {
        const third = Buffer.alloc(32, 3);
        assert.equal(sealingKeyOf([third, newer, older], record), third);
        assert.equal(sealingKeyOf([older, newer, third], retire([third, newer, older], record)), third);
        assert.equal(sealingKeyOf([newer, older], retire([older, newer], record)), older);
      });

      it('gives 0.2.0, which decodes the whole record as hex, the same digest key', () => {
        const digestKeyOf = ({ sealedDigestKey }) => Buffer.from(sealer.open(sealedDigestKey), 'hex');
        assert.deepEqual(digestKeyOf(record), digestKeyOf(sealer.record()));
      });
    });
  });

  it('seals nothing while its key is unconfirmed, and still opens', () => {
    const sealer = createSealer(Buffer.alloc(32, 1));
    const sealed = sealer.seal('a');
    sealer.sealUntil(Date.now() - 1);
    assert.throws(() => sealer.seal('a'), { code: 'key_unconfirmed' });
    assert.throws(() => sealer.toAccountRef('recurly', 'acme'), { code: 'key_unconfirmed' });
    assert.equal(sealer.open(sealed), 'a');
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
