/** Schemas that the requests of several routes share. */
import { z } from 'zod';
import { MAX_CODE_LENGTH, providers } from '../../billing/model.js';
import { isStorableTime } from '../../billing/time.js';
import { isStorable } from '../../runtime/text.js';
import { MAX_ACTOR_LENGTH, MAX_REASON_LENGTH, PLAIN_ID } from '../../../workflows/inputs.js';

export { MAX_ACTOR_LENGTH, MAX_REASON_LENGTH };

export const MAX_BODY_KIB = 64;

export function text(maxLength = MAX_CODE_LENGTH): z.ZodString {
  return z
    .string({ error: ({ input }) => (input === undefined ? 'is required' : 'must be text') })
    .min(1, 'must not be empty')
    .max(maxLength, `must be at most ${maxLength} characters`)
    .refine(isStorable, 'must be valid Unicode, without NUL');
}

export const provider = z.enum(providers);
export const actor = text(MAX_ACTOR_LENGTH);
export const reason = text(MAX_REASON_LENGTH);
export const attribution = z.strictObject({ actor: actor.optional(), reason: reason.optional() });

/** A query parameter that is true or false. */
export const flag = z.stringbool().optional();

export const quantity = z.int().min(1).max(1e9);
export const addOns = z
  .array(z.strictObject({ code: text(), quantity: quantity.default(1) }))
  .max(100)
  .refine((all) => new Set(all.map(({ code }) => code)).size === all.length, 'must name each add-on once');

export const instant = z
  .union(
    [z.iso.datetime({ offset: true }), z.iso.date()],
    'must be a date (2027-01-31), or a time with its zone (2027-01-31T09:00:00Z)',
  )
  .transform((value) => new Date(value))
  .refine((date) => isStorableTime(date.getTime()), 'must be between 1970 and 9999');

export const paging = {
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, "must be the previous page's `next`")
    .transform(Number)
    .optional(),
};

export const accountParams = z.object({ provider, code: text() });
export const subscriptionParams = z.object({ provider, id: z.string().regex(PLAIN_ID, 'is not a subscription id') });
export const idParams = z.object({ id: text() });

export const idempotencyKey = z.object({ 'idempotency-key': text().optional() });

/** A bulk action calls Temporal for each item, so its pages are small enough to finish within one request. */
export const bulkPaging = { ...paging, limit: z.coerce.number().int().min(1).max(100).default(50) };
