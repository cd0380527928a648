import { DAY, toSecond } from '../../../billing/time.js';
import { digest } from '../../verify/plain.js';
import { signatureHeader } from '../../verify/signature.js';
import type { Sample } from '../../contract.js';
import type { RecurlySettings } from '../settings.js';
import { basicCredentials } from './basic-auth.js';
import { kindOf } from './names.js';
import { NOTIFICATION_ID_HEADER, recurlyScheme } from './scheme.js';
import { isXml } from './xml.js';

const ACCOUNT_OBJECTS = ['account', 'billing_info', 'shipping_address'];

export function sampleBody(
  _: RecurlySettings,
  { type, eventId, repeatable, subscription, id, account }: Sample,
): object {
  const [object = '', ...event] = type.split('.');
  const kind = kindOf(object);
  const madeUp = digest(eventId);
  return {
    id: id ?? madeUp.slice(0, 12),
    object_type: object,
    event_type: event.join('.'),
    // The body is part of a notification's identity, so one that is to be repeated is dated at midnight.
    event_time: toSecond(repeatable ? Math.floor(Date.now() / DAY) * DAY : Date.now()),
    ...(kind === 'subscription' ? { uuid: subscription ?? madeUp } : { subscription_uuid: subscription }),
    ...(kind === 'transaction' && { uuid: madeUp }),
    ...(kind === 'invoice' && { invoice_number: 1001 }),
    account_code: account ?? (ACCOUNT_OBJECTS.includes(object) ? 'sample' : undefined),
  };
}

export function sampleHeaders(settings: RecurlySettings, body: Buffer, eventId: string): Record<string, string> {
  const scheme = recurlyScheme(settings);
  const credentials = basicCredentials(settings);
  const basic = credentials ? { authorization: `Basic ${Buffer.from(credentials).toString('base64')}` } : undefined;
  const signature = basic && scheme.secrets.length === 0 ? {} : signatureHeader(scheme, body);
  // Recurly's XML comes with neither a signature nor an event id.
  if (isXml(body)) return { ...basic, 'content-type': 'application/xml' };
  return { ...basic, ...signature, [NOTIFICATION_ID_HEADER]: eventId, 'content-type': 'application/json' };
}
