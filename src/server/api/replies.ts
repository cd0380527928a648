/** The replies that many routes share: a page of a list, and the id of something that was started. */
import { z } from 'zod';
import type { Page } from '../../store/rows.js';
import { maybeText } from '../../store/shapes.js';

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ data: z.array(item), next: maybeText.describe('The `cursor` of the next page') });
}

export const started = z.object({ id: z.string() });
