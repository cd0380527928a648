import { ApplicationFailure, CancelledFailure, type Context } from '@temporalio/activity';
import type { ActivityInterceptors } from '@temporalio/worker';
import { toFailure } from '../failure.js';

/** Replaces an activity's error with one that billhook wrote: a history is readable by whoever reaches Temporal, and is kept. */
export function redactErrors(
  report: (error: unknown, context: Context) => void,
): (context: Context) => ActivityInterceptors {
  return (context) => ({
    inbound: {
      async execute(input, next) {
        try {
          return await next(input);
        } catch (error) {
          if (context.cancellationSignal.aborted) throw new CancelledFailure('The activity was stopped');
          report(error, context);
          const { code, message, retryInMs } = toFailure(error);
          const failure = ApplicationFailure.create({
            type: code,
            message,
            nextRetryDelay: retryInMs && Math.ceil(retryInMs),
          });
          // The stack would only point here.
          throw Object.assign(failure, { stack: '' });
        }
      },
    },
  });
}
