import { hash, timingSafeEqual } from 'node:crypto';
import type { RecurlySettings } from '../settings.js';
import { WebhookRefusal } from '../../verify/refusal.js';

/** `user:password`, if both are set. The string is compared whole, so a password may hold colons. */
export function basicCredentials(settings: RecurlySettings): string | undefined {
  const { RECURLY_WEBHOOK_USER: user, RECURLY_WEBHOOK_PASSWORD: password } = settings;
  return user && password ? `${user}:${password}` : undefined;
}

export function verifyBasicAuth(authorization: string | undefined, credentials: string): void {
  const encoded = /^basic +(\S+)$/i.exec(authorization ?? '')?.[1];
  // Digests all have the same length, so the comparison does not even give away the password's length.
  const given = encoded && hash('sha256', Buffer.from(encoded, 'base64'), 'buffer');
  if (given && timingSafeEqual(given, hash('sha256', credentials, 'buffer'))) return;
  throw new WebhookRefusal(
    'credentials',
    `The Basic auth credentials are ${encoded ? 'wrong' : 'missing'}. Give the endpoint in Recurly the values of RECURLY_WEBHOOK_USER and RECURLY_WEBHOOK_PASSWORD.`,
  );
}
