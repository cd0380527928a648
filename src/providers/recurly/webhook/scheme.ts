import { hmac, type Scheme } from '../../verify/signature.js';
import type { RecurlySettings } from '../settings.js';
import { isXml } from './xml.js';

export const NOTIFICATION_ID_HEADER = 'recurly-notification-id';

export function recurlyScheme(settings: RecurlySettings): Scheme {
  return {
    header: 'recurly-signature',
    form: '<timestamp>,<signature>[,<signature>]',
    secretSetting: 'RECURLY_WEBHOOK_SECRET',
    secrets: settings.RECURLY_WEBHOOK_SECRET,
    toleranceMs: settings.RECURLY_SIGNATURE_TOLERANCE,
    whyUnsigned: (body) =>
      isXml(body) ? 'The body is XML, which Recurly does not sign. XML is let in by Basic auth.' : undefined,
    split(header) {
      const [timestamp, ...digests] = header.split(',').map((part) => part.trim());
      return { timestamp, digests };
    },
    sign: (body, secret, now) => `${now},${hmac(secret, String(now), body).toString('hex')}`,
  };
}
