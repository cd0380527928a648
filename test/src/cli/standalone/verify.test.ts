import assert from 'node:assert/strict';
import { diagnose } from '../../../../src/cli/standalone/verify.js';
import { parseSettings } from '../../../../src/server/config/index.js';
import { flat, NOW, rebate, rebateSigned, recurlySigned, SECRET, WHSEC, xml } from '../../providers/verify/samples.js';
import { billhook } from './send-verify.js';

const environment = { RECURLY_WEBHOOK_SECRET: `next,${SECRET}`, REBATEPAY_WEBHOOK_SECRET: WHSEC };
const body = flat({ note: 'a, b & c' });
const pretty = JSON.stringify(JSON.parse(body), null, 2);
const headerOf = (signed, at?, key?) => recurlySigned(signed, at, key)['recurly-signature'];

function verdict(saved, header, provider = 'recurly', changes = {}) {
  const settings = parseSettings({ ...environment, ...changes });
  const { valid, lines } = diagnose(provider, settings, { header, body: Buffer.from(saved), now: NOW });
  assert.equal(valid, lines[0] === 'The signature is valid.');
  return lines;
}

function assertFinds(lines, ...findings) {
  assert.equal(lines[0], 'The signature does not match.');
  assert.equal(lines.length - 1, findings.length, lines.join('\n'));
  findings.forEach((finding, index) => assert.match(lines[index + 1], finding));
}

describe('billhook verify', () => {
  it('takes a right signature however its header was pasted', () => {
    const value = headerOf(body);
    for (const pasted of [
      value,
      `Recurly-Signature: ${value}\r\n`,
      `> recurly-signature:${value}`,
      `  -H 'recurly-signature: ${value}' \\`,
      `"recurly-signature": ["${value}"],`,
      `HTTP_RECURLY_SIGNATURE=${value}`,
      `Host: example.com\nRecurly-Signature: ${value}\nAccept: */*`,
    ]) {
      assert.deepEqual(verdict(body, pasted), ['The signature is valid.'], pasted);
    }
  });

  for (const [name, signed, saved, ...findings] of [
    ['a newline added', body, `${body}\n`, /newline was added/],
    ['a CRLF added', body, `${body}\r\n`, /newline was added/],
    ['a newline lost', `${body}\n`, body, /newline was lost/],
    ['a newline lost from an indented body', `${pretty}\n`, pretty, /newline was lost/],
    ['line ends made CRLF', pretty, pretty.replaceAll('\n', '\r\n'), /line ends/],
    ['line ends made LF', pretty.replaceAll('\n', '\r\n'), pretty, /line ends/],
    ['a byte-order mark', body, `\uFEFF${body}`, /byte-order mark/],
    ['a byte-order mark and a newline', body, `\uFEFF${body}\r\n`, /byte-order mark/, /newline was added/],
    ['a body indented', body, `${pretty}\n`, /written out again/],
    ['a body compacted', pretty, body, /written out again/],
    ['escapes undone', body.replace('&', '\\u0026'), body, /written out again/],
    ['a changed value, which looks like a wrong secret', body, flat({ note: 'x' }), /secret is wrong/],
    ['an empty file', body, '', /is empty or not/],
    ['a body pasted with its Markdown fence', body, `~~~\n${body}\n~~~`, /nothing else/],
    ['a file saved as UTF-16', body, Buffer.from(body, 'utf16le'), /not UTF-8/],
  ]) {
    it(`names ${name}`, () => assertFinds(verdict(saved, headerOf(signed)), ...findings));
  }

  it('names a secret that is wrong, hex-decoded, quoted or without its prefix', () => {
    assertFinds(verdict(body, headerOf(body, NOW, 'other')), /secret is wrong.*RECURLY_WEBHOOK_SECRET/);
    assertFinds(verdict(body, headerOf(body, NOW, Buffer.from(SECRET, 'hex'))), /hex-decoded/);
    assertFinds(verdict(body, headerOf(body), 'recurly', { RECURLY_WEBHOOK_SECRET: `"${SECRET}"` }), /quotes/);
    const bare = WHSEC.replace('whsec_', '');
    const signedWith = (key) => rebateSigned(rebate(), NOW, key)['x-rebatepay-signature'];
    assertFinds(verdict(rebate(), signedWith(bare), 'rebatepay'), /signed without the whsec_/);
    assertFinds(
      verdict(rebate(), signedWith(WHSEC), 'rebatepay', { REBATEPAY_WEBHOOK_SECRET: bare }),
      /lacks its whsec_/,
    );
  });

  it('tells a signature that is only stale from one that is also wrong', () => {
    const earlier = NOW - 3 * 3_600_000;
    assert.match(verdict(body, headerOf(body, earlier))[0], /are right, but the signature is 3 hours old/);
    assertFinds(verdict(body, headerOf(body, earlier, 'other')), /secret is wrong/, /also 3 hours old/);
  });

  it('says when there is nothing to check', () => {
    assert.throws(() => verdict(xml(), headerOf(xml())), /does not sign/);
    assert.throws(() => verdict(body, 'nonsense'), /no timestamp/);
    assert.throws(() => verdict(body, headerOf(body), 'recurly', { RECURLY_WEBHOOK_SECRET: '' }), /is not set/);
  });

  it('exits with 0 only for a signature that the ingress would take', async () => {
    const run = (...more) =>
      billhook(['verify', 'Recurly', 'body.json', '--header', headerOf(body, NOW - 1e11), ...more], environment, {
        'body.json': body,
      });
    assert.equal((await run()).code, 1);
    assert.deepEqual(await run('--at', new Date(NOW - 1e11).toISOString()), {
      code: 0,
      output: 'The signature is valid.\n',
    });
  });
});
