import assert from 'node:assert/strict';
import { guarded, isLinkLocal, retryAfter } from '../../../src/delivery/post.js';

describe('the address guard', () => {
  const hostOf = (url) => new URL(url).hostname;

  it('knows a link-local address however a URL spells it', () => {
    for (const host of [
      '169.254.0.9',
      '0xa9fe0009',
      '2851995657',
      '[fe80::1]',
      '[::ffff:169.254.0.9]',
      '[fd00:ec2::254]',
    ]) {
      assert.ok(isLinkLocal(hostOf(`http://${host}/`)), host);
    }
  });

  it('allows loopback, private and public addresses, and names', () => {
    assert.deepEqual(['127.0.0.1', '10.0.0.5', '[::1]', '203.0.113.7', 'app.example'].filter(isLinkLocal), []);
  });

  it('refuses a name if any of its addresses is link-local', () => {
    const outcomeOf = (found) => {
      let outcome;
      guarded((_host, _options, done) => done(null, found, 4))(
        'app.example',
        {},
        (error) => (outcome = error?.code ?? 'allowed'),
      );
      return outcome;
    };
    assert.equal(outcomeOf([{ address: '10.0.0.5' }, { address: '169.254.0.9' }]), 'link_local');
    assert.equal(outcomeOf('fe80::1%eth0'), 'link_local');
    assert.equal(outcomeOf([{ address: '10.0.0.5' }]), 'allowed');
  });
});

describe('Retry-After', () => {
  it('is read as seconds or as a date, and otherwise ignored', () => {
    const now = Date.parse('2027-01-01T00:00:00Z');
    const waits = ['120', 'Fri, 01 Jan 2027 00:01:00 GMT', 'soon', '-5', undefined].map((header) =>
      retryAfter(header, now),
    );
    assert.deepEqual(waits, [120_000, 60_000, 0, 0, 0]);
  });
});
