/** A subscription from before the installation, as an operator states it. The command and the API share these schemas. */
import { z } from 'zod';
import { PLAIN_ID } from '../../../workflows/inputs.js';
import { importedStates, MAX_CODE_LENGTH } from '../../billing/model.js';
import { isStorable } from '../../runtime/text.js';

/** Few enough to fit in a request's body, however long their codes are. */
export const ROWS_IN_A_REQUEST = 25;

const code = z
  .string()
  .min(1, 'must not be empty')
  .max(MAX_CODE_LENGTH, `must be at most ${MAX_CODE_LENGTH} characters`)
  .refine(isStorable, 'must be valid Unicode, without NUL');

export const importedRowSchema = z.strictObject({
  subscription: z.string().regex(PLAIN_ID, 'must be up to 128 letters, digits, dots, colons, hyphens and underscores'),
  customer: code,
  plan: code,
  status: z
    .enum(importedStates, 'must be active, past_due or canceled. Leave out a subscription that has ended')
    .default('active'),
});
export type ImportedRow = z.output<typeof importedRowSchema>;

export function isSameRow(one: ImportedRow, other: ImportedRow): boolean {
  return one.customer === other.customer && one.plan === other.plan && one.status === other.status;
}

export const importOutcomeSchema = z
  .enum(['added', 'completed', 'corrected', 'pending', 'unchanged', 'ended', 'erased', 'conflict'])
  .describe(
    'The first three are imported: the subscription is new, is known from notifications, or was imported differently. ' +
      '`pending` and `unchanged` rows were imported before, and a `pending` one has yet to take effect. ' +
      'The rest are left out. `conflict`: notifications name another customer',
  );
export type ImportOutcome = z.infer<typeof importOutcomeSchema>;

export function needsImporting(outcome: ImportOutcome): boolean {
  return outcome === 'added' || outcome === 'completed' || outcome === 'corrected';
}
