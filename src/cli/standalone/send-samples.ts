/** Plausible bodies for `billhook send`. The ids that are not given derive from the event's, so a repeat is the same. */
import type { Fields as FieldPaths } from '../../providers/rebatepay/assumptions.js';
import { toSecond } from '../../billing/time.js';
import { isFields, type Fields } from '../../webhook/json.js';
import { digest } from '../../webhook/plain.js';
import { kindOf } from '../../providers/recurly/webhook/names.js';

export interface Sample {
  type: string;
  eventId: string;
  time: number;
  subscription?: string;
  id?: string;
  account?: string;
}

const ACCOUNT_OBJECTS = ['account', 'billing_info', 'shipping_address'];

export function recurlySample({ type, eventId, time, subscription, id, account }: Sample): Fields {
  const [object = '', ...event] = type.split('.');
  const kind = kindOf(object);
  const madeUp = digest(eventId);
  return {
    id: id ?? madeUp.slice(0, 12),
    object_type: object,
    site_id: 'billhooksend',
    event_type: event.join('.'),
    event_time: toSecond(time),
    ...(kind === 'subscription' ? { uuid: subscription ?? madeUp } : { subscription_uuid: subscription }),
    ...(kind === 'transaction' && { uuid: madeUp }),
    ...(kind === 'invoice' && { invoice_number: 1001 }),
    account_code: account ?? (ACCOUNT_OBJECTS.includes(object) ? 'sample' : undefined),
  };
}

/** Each field goes where the settings say that ReBate Pay keeps it. */
export function rebatePaySample({ type, eventId, time, subscription, id, account }: Sample, paths: FieldPaths): Fields {
  const ofSubscription = type.startsWith('subscription.');
  const ofMoney = /^(payment|refund|billing_record)\./.test(type);
  const values: [path: string, value: unknown][] = [
    ['data.id', id],
    [paths.id, eventId],
    [paths.type, type],
    [paths.time, toSecond(time)],
    [paths.subscription, subscription ?? (ofSubscription ? 'sub_sample' : undefined)],
    [paths.customer, account ?? 'cus_sample'],
    [paths.plan, ofSubscription ? 'price_sample' : undefined],
    [paths.amount, ofMoney ? 29 : undefined],
    [paths.currency, ofMoney ? 'USD' : undefined],
  ];
  return values.reduce<Fields>((body, [path, value]) => (value === undefined ? body : put(body, path, value)), {});
}

function put(parent: unknown, path: string, value: unknown): Fields {
  const fields = isFields(parent) ? parent : {};
  const [key = '', ...rest] = path.split('.');
  return { ...fields, [key]: rest.length > 0 ? put(fields[key], rest.join('.'), value) : value };
}
