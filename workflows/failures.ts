import {
  ActivityFailure,
  ApplicationFailure,
  ChildWorkflowFailure,
  isCancellation,
  rootCause,
} from '@temporalio/workflow';

/** Why an activity or a job gave up. Anything else, a cancellation or a bug, is not the workflow's to swallow. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof ActivityFailure || error instanceof ChildWorkflowFailure) || isCancellation(error))
    throw error;
  return rootCause(error) ?? error.message;
}

/** Ends a workflow as Failed. The reason is all that an operator needs, so there is no stack. */
export function failed(type: string, reason: string): ApplicationFailure {
  return Object.assign(ApplicationFailure.nonRetryable(reason, type), { stack: '' });
}
