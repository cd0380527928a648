import { activityInfo } from '@temporalio/activity';
import { Failure } from '../runtime/failure.js';
import type { Policy } from '../billing/model.js';

/**
 * Returns the reason that some work can never succeed, or rethrows so that it is retried. An object that is not found
 * may only be lagging behind its own notification, so that counts as permanent only after BILLHOOK_TIMER_MARGIN.
 */
export function permanentReasonOrThrow(error: unknown, { marginMs }: Policy): string {
  if (!(error instanceof Failure)) throw error;
  const { isLocal, scheduledTimestampMs } = activityInfo();
  const staysMissing = error.code === 'missing' && !isLocal && Date.now() - scheduledTimestampMs > marginMs;
  if (error.permanent ?? staysMissing) return error.message;
  throw error;
}
