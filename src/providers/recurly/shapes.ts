/** Shared parts of the schemas for Recurly's objects. They list only fields that billhook keeps, and none is personal. */
import { z } from 'zod';
import { Failure } from '../../runtime/failure.js';
import { toSecond } from '../../billing/time.js';

export const time = z.date().transform(toSecond);
export const optionalTime = time.nullish().transform((value) => value ?? null);
export const account = z.object({
  id: z.string(),
  code: z.string(),
  billTo: z.string().nullish(),
  parentAccountId: z.string().nullish(),
});
export const shortIds = z
  .array(z.string())
  .nullish()
  .transform((ids) => ids ?? []);

export function parse<Shape extends z.ZodType>(shape: Shape, kind: string, value: unknown): z.infer<Shape> {
  const parsed = shape.safeParse(value);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.map(({ path }) => path.join('.')).join(', ');
  throw new Failure('unreadable', `Recurly's ${kind} has a missing or unknown value in: ${fields}.`, {
    permanent: true,
  });
}
