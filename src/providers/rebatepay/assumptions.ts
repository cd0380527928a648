/**
 * Everything that billhook assumes about ReBate Pay and its documentation does not say: where a body keeps each
 * field, and the shape of the API's replies. None of it has been verified against the real service.
 */
import { z } from 'zod';
import { MAX_CODE_LENGTH } from '../../billing/model.js';
import { isStorableTime } from '../../billing/time.js';
import { storable } from '../../runtime/text.js';

const field = z.string().regex(/^[^.\s]+(\.[^.\s]+)*$/, 'must be a dotted path into the body, such as data.object.id');

/** Where a notification's body keeps each field. */
export const fieldSettings = {
  REBATEPAY_FIELD_ID: field.default('id'),
  REBATEPAY_FIELD_TYPE: field.default('type'),
  REBATEPAY_FIELD_TIME: field.default('createdAt'),
  REBATEPAY_FIELD_SUBSCRIPTION: field.default('data.subscriptionId'),
  REBATEPAY_FIELD_CUSTOMER: field.default('data.customerId'),
  REBATEPAY_FIELD_PLAN: field.default('data.priceId'),
  REBATEPAY_FIELD_AMOUNT: field.default('data.amount'),
  REBATEPAY_FIELD_CURRENCY: field.default('data.currency'),
};

/** The text or number at a dotted path, as text. */
export function readField(body: unknown, path: string): string | undefined {
  const value = path.split('.').reduce<unknown>((parent, key) => {
    return typeof parent === 'object' && parent !== null
      ? Object.getOwnPropertyDescriptor(parent, key)?.value
      : undefined;
  }, body);
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  return typeof value === 'string' && value !== '' && !value.includes('\0') ? storable(value) : undefined;
}

export function readCustomer(body: unknown, path: string): string | undefined {
  const code = readField(body, path);
  return code && code.length <= MAX_CODE_LENGTH ? code : undefined;
}

export function readPlan(body: unknown, path: string): string | undefined {
  const plan = readField(body, path);
  return plan && storable(plan.slice(0, MAX_CODE_LENGTH));
}

/**
 * A time is ISO 8601 (UTC if it names no zone), or a count of seconds or milliseconds since 1970. A time outside the
 * years 1970 to 9999 can only be a placeholder, and counts as missing.
 */
export function readTime(body: unknown, path: string): number | undefined {
  const text = readField(body, path) ?? '';
  if (/^\d{9,10}(\.\d+)?$/.test(text)) return Math.round(Number(text) * 1000);
  if (/^\d{12,13}$/.test(text)) return Number(text);
  if (!/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(text)) return undefined;
  const time = Date.parse(/(Z|[+-]\d\d:?\d\d)$/i.test(text) ? text : `${text}Z`);
  return time > 0 && isStorableTime(time) ? time : undefined;
}

const id = z.union([z.string(), z.number(), z.bigint()]).transform((value) => storable(String(value)));

function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.union([z.array(item), z.object({ data: z.array(item) }).transform((page) => page.data)]);
}

export const endpointReply = z.object({ id: id.optional(), signingSecret: z.string() });

const endpoint = z.object({ id, url: z.string().nullish(), secretPrefix: z.string().nullish() });
export type Endpoint = z.infer<typeof endpoint>;
export const endpointsReply = listOf(endpoint);

const delivery = z
  .object({
    id,
    status: z.string(),
    eventId: id.nullish(),
    eventType: z.string().nullish(),
    endpointId: id.nullish(),
    webhookEndpointId: id.nullish(),
  })
  .transform(({ webhookEndpointId, ...rest }) => ({ ...rest, endpointId: rest.endpointId ?? webhookEndpointId }));
export type Delivery = z.infer<typeof delivery>;
export const deliveriesReply = listOf(delivery);

export function isDeadLetter({ status }: Delivery): boolean {
  return /dead|terminal/i.test(status);
}
