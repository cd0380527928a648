import { SECOND } from '../../../billing/time.js';
import { hmac, type Scheme } from '../../verify/signature.js';
import type { RebatePaySettings } from '../settings.js';

export const EVENT_ID_HEADER = 'x-rebatepay-event-id';
export const EVENT_TYPE_HEADER = 'x-rebatepay-event-type';

export function rebatePayScheme(settings: RebatePaySettings): Scheme {
  return {
    header: 'x-rebatepay-signature',
    form: 't=<unix seconds>,v1=<signature>',
    secretSetting: 'REBATEPAY_WEBHOOK_SECRET',
    secrets: settings.REBATEPAY_WEBHOOK_SECRET,
    toleranceMs: 300 * SECOND,
    split(header) {
      const parts = header.split(',').map((part) => part.trim());
      const valuesOf = (key: string): string[] =>
        parts.filter((part) => part.startsWith(key)).map((part) => part.slice(key.length));
      return { timestamp: valuesOf('t=')[0], digests: valuesOf('v1=') };
    },
    sign(body, secret, now) {
      const timestamp = String(Math.floor(now / SECOND));
      return `t=${timestamp},v1=${hmac(secret, timestamp, body).toString('hex')}`;
    },
  };
}
