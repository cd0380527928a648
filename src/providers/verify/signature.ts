/** Providers sign `<timestamp>.<raw body>` with HMAC-SHA256, keyed with the secret's text. Only the header differs. */
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { SignedRequest } from '../../billing/causes.js';
import { SECOND } from '../../billing/time.js';
import { Failure } from '../../runtime/failure.js';
import { span } from '../../runtime/words.js';
import { digest } from './plain.js';
import { WebhookRefusal } from './refusal.js';
import type { Envelope } from './gate.js';

export interface Scheme {
  header: string;
  /** The header's format, for error messages. */
  form: string;
  /** The setting that `secrets` come from. */
  secretSetting: string;
  secrets: string[];
  toleranceMs: number;
  /** If the provider never signs this kind of body, explains how such a body is authenticated instead. */
  whyUnsigned?: (body: Buffer) => string | undefined;
  split: (header: string) => { timestamp?: string; digests: string[] };
  /** The header's value, as the provider would write it. */
  sign: (body: Buffer, secret: string, now: number) => string;
}

export interface Signature {
  /** The timestamp exactly as written, because that text was signed. */
  timestamp: string;
  signedAt: number;
  /** The header has several digests while a secret is being replaced. */
  digests: Buffer[];
}

export function hmac(key: string | Buffer, timestamp: string, body: Buffer): Buffer {
  return createHmac('sha256', key).update(`${timestamp}.`).update(body).digest();
}

export function readSignature(scheme: Scheme, header: string | undefined): Signature {
  if (!header) {
    throw new WebhookRefusal(
      'missing_signature',
      `The ${scheme.header} header is missing. Check that no proxy drops it.`,
    );
  }
  const { timestamp = '', digests } = scheme.split(header);
  const malformed = (fault: string): WebhookRefusal =>
    new WebhookRefusal('malformed_signature', `The ${scheme.header} header ${fault}. Its form is ${scheme.form}.`);

  if (!/^\d{1,15}$/.test(timestamp)) throw malformed('has no timestamp that is a number');
  const whole = digests.filter((hex) => /^[\da-f]{64}$/i.test(hex));
  if (whole.length === 0) throw malformed('has no signature of 64 hex digits');

  // Recurly's documentation shows both seconds and milliseconds. Twelve digits of seconds are 3,000 years away.
  const signedAt = Number(timestamp) * (timestamp.length < 12 ? SECOND : 1);
  return { timestamp, signedAt, digests: whole.map((hex) => Buffer.from(hex, 'hex')) };
}

export function isSignedWith(key: string | Buffer, signature: Signature, body: Buffer): boolean {
  const expected = hmac(key, signature.timestamp, body);
  return signature.digests.some((given) => timingSafeEqual(given, expected));
}

/** "14 minutes old (limit 5 minutes)", or nothing for a signature that is fresh. */
export function staleness({ signedAt }: Signature, toleranceMs: number, now: number): string | undefined {
  const distance = Math.abs(now - signedAt);
  if (distance <= toleranceMs) return undefined;
  // Rounded up, so that an age just past the limit does not read as equal to it.
  return `${span(distance, Math.ceil)} ${signedAt < now ? 'old' : 'in the future'} (limit ${span(toleranceMs, Math.ceil)})`;
}

/** The age is checked last, so that `stale_signature` counts only requests that the provider really signed. */
export function verifySignature(
  scheme: Scheme,
  { header, receivedAt }: Omit<Envelope, 'peer'>,
  body: Buffer,
): SignedRequest {
  const signature = readSignature(scheme, header(scheme.header));
  if (!scheme.secrets.some((secret) => isSignedWith(secret, signature, body))) {
    throw new WebhookRefusal(
      'wrong_signature',
      `The signature does not match. Check ${scheme.secretSetting}, and that no proxy rewrites the body; \`billhook verify\` tells which.`,
    );
  }
  const stale = staleness(signature, scheme.toleranceMs, receivedAt);
  if (stale)
    throw new WebhookRefusal('stale_signature', `The signature is ${stale}. Check the clock of billhook's host.`);
  return { at: signature.signedAt, body: digest(body) };
}

/** The header that the provider would send now. */
export function signatureHeader(
  { header, secrets: [secret], secretSetting, sign }: Scheme,
  body: Buffer,
): Record<string, string> {
  if (!secret) throw new Failure('settings', `${secretSetting} is not set. Give it the value that the ingress has.`);
  return { [header]: sign(body, secret, Date.now()) };
}
