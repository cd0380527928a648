import { hmac, type Scheme } from '../../../webhook/signature.js';

export const NOTIFICATION_ID_HEADER = 'recurly-notification-id';

export const recurlyScheme: Scheme = {
  header: 'recurly-signature',
  form: '<timestamp>,<signature>[,<signature>]',
  secretSetting: 'RECURLY_WEBHOOK_SECRET',
  toleranceMs: (settings) => settings.RECURLY_SIGNATURE_TOLERANCE,
  split(header) {
    const [timestamp, ...digests] = header.split(',').map((part) => part.trim());
    return { timestamp, digests };
  },
  sign: (body, secret, now) => `${now},${hmac(secret, String(now), body).toString('hex')}`,
};
