import { toSecond } from '../../../billing/time.js';
import { isFields, type Fields } from '../../verify/json.js';
import { signatureHeader } from '../../verify/signature.js';
import type { Sample } from '../../contract.js';
import type { RebatePaySettings } from '../settings.js';
import { EVENT_ID_HEADER, rebatePayScheme } from './scheme.js';

/** Each field goes where the settings say that ReBate Pay keeps it. */
export function sampleBody(settings: RebatePaySettings, { type, eventId, subscription, id, account }: Sample): object {
  const ofSubscription = type.startsWith('subscription.');
  const ofMoney = /^(payment|refund|billing_record)\./.test(type);
  const values: [path: string, value: unknown][] = [
    ['data.id', id],
    [settings.REBATEPAY_FIELD_ID, eventId],
    [settings.REBATEPAY_FIELD_TYPE, type],
    [settings.REBATEPAY_FIELD_TIME, toSecond(Date.now())],
    [settings.REBATEPAY_FIELD_SUBSCRIPTION, subscription ?? (ofSubscription ? 'sub_sample' : undefined)],
    [settings.REBATEPAY_FIELD_CUSTOMER, account ?? 'cus_sample'],
    [settings.REBATEPAY_FIELD_PLAN, ofSubscription ? 'price_sample' : undefined],
    [settings.REBATEPAY_FIELD_AMOUNT, ofMoney ? 29 : undefined],
    [settings.REBATEPAY_FIELD_CURRENCY, ofMoney ? 'USD' : undefined],
  ];
  return values.reduce<Fields>((body, [path, value]) => (value === undefined ? body : put(body, path, value)), {});
}

function put(parent: unknown, path: string, value: unknown): Fields {
  const fields = isFields(parent) ? parent : {};
  const [key = '', ...rest] = path.split('.');
  return { ...fields, [key]: rest.length > 0 ? put(fields[key], rest.join('.'), value) : value };
}

export function sampleHeaders(settings: RebatePaySettings, body: Buffer, eventId: string): Record<string, string> {
  const signature = signatureHeader(rebatePayScheme(settings), body);
  return { ...signature, [EVENT_ID_HEADER]: eventId, 'content-type': 'application/json' };
}
