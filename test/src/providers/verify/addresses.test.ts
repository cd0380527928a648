import assert from 'node:assert/strict';
import { isAddressRule, matchAddresses, senderAddress } from '../../../../src/providers/verify/addresses.js';
import { withSenders } from '../../../../src/providers/recurly/webhook/senders.js';

describe('address rules', () => {
  it('are regions, addresses and CIDRs', () => {
    const good = ['192.0.2.1', '192.0.2.0/24', '0.0.0.0/0', '2001:DB8::1', '2001:db8::/32'];
    const bad = ['', 'asia', 'constructor', '192.0.2', '192.0.2.0/', '192.0.2.0/33', '::/129', '192.0.2.0/8/8', 'a.b'];
    assert.deepEqual([...good, ...bad].filter(isAddressRule), good);
  });

  it("keep Recurly's regions apart", () => {
    const senders = ['35.233.168.62', '34.107.83.154', '35.233.168.63'];
    assert.deepEqual(senders.map(matchAddresses(withSenders(['us']))), [true, false, false]);
    assert.deepEqual(senders.map(matchAddresses(withSenders(['EU']))), [false, true, false]);
  });

  it('match up to the edges of a CIDR, in either family, and through IPv4-mapped IPv6', () => {
    const inside = ['192.0.2.128', '192.0.2.255', '::ffff:192.0.2.200', '::ffff:c000:2c8', '2001:db8:ffff::1'];
    const outside = ['192.0.2.127', '::ffff:192.0.2.1', '2001:db9::1', '', 'unknown'];
    assert.deepEqual([...inside, ...outside].filter(matchAddresses(['192.0.2.128/25', '2001:db8::/32'])), inside);
    assert.ok(matchAddresses(['::ffff:192.0.2.1'])('192.0.2.1'));
  });
});

describe("a notification's sender", () => {
  const isProxy = matchAddresses(['10.0.0.0/8']);

  it('is the peer, whatever X-Forwarded-For says, unless the peer is a trusted proxy', () => {
    assert.equal(senderAddress('203.0.113.9', '35.233.168.62', isProxy), '203.0.113.9');
  });

  it('is the rightmost hop that is no trusted proxy', () => {
    assert.equal(senderAddress('::ffff:10.0.0.1', '35.233.168.62, 203.0.113.9,10.0.0.2', isProxy), '203.0.113.9');
  });

  it('is never found by skipping a hop that is no address', () => {
    assert.equal(senderAddress('10.0.0.1', '35.233.168.62, unknown', isProxy), 'unknown');
    assert.equal(senderAddress('10.0.0.1', '35.233.168.62,', isProxy), '');
  });

  it('is the farthest hop when all are proxies', () => {
    assert.equal(senderAddress('10.0.0.1', '10.0.0.3, 10.0.0.2', isProxy), '10.0.0.3');
    assert.equal(senderAddress('10.0.0.1', undefined, isProxy), '10.0.0.1');
  });

  it('may be written with a port', () => {
    assert.equal(senderAddress('10.0.0.1', '203.0.113.9:4711', isProxy), '203.0.113.9');
    assert.equal(senderAddress('10.0.0.1', '[2001:db8::7]:4711', isProxy), '2001:db8::7');
  });
});
