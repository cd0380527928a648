import { ApplicationFailure, CancelledFailure, type Context } from '@temporalio/activity';
import type { ActivityInterceptors } from '@temporalio/worker';
import { toFailure } from '../runtime/failure.js';
import { refusalIn } from './busy.js';

/**
 * These workflows hold work that nobody would ask for again: a notification, a signal, an end or an event. If that
 * work itself can never succeed, their activities return the failure as a result. Any other failure is retried until a
 * person has fixed it, because giving up would lose the work, or make the lifecycle's own loop retry with no wait.
 */
const NEVER_GIVE_UP = ['routeNotification', 'subscriptionLifecycle', 'holdOverride', 'endpointQueue'];

/**
 * Replaces an activity's error with a message that billhook wrote, because histories are kept and anyone with access to
 * Temporal can read them. In a job, a permanent failure is not retried.
 */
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
          const cause = refusalIn(error) ?? error;
          report(cause, context);
          const { code, message, permanent = false, retryInMs } = toFailure(cause);
          const failure = ApplicationFailure.create({
            type: code,
            message,
            nonRetryable: permanent && !NEVER_GIVE_UP.includes(context.info.workflowType ?? ''),
            nextRetryDelay: retryInMs && Math.ceil(retryInMs),
          });
          // The stack would only point here.
          throw Object.assign(failure, { stack: '' });
        }
      },
    },
  });
}
