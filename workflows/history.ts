import { workflowInfo } from '@temporalio/workflow';

/** Far below what Temporal suggests, so that a history stays quick to replay and to read. */
const LONGEST_HISTORY = 500;

/** Whether the workflow should continue as new. */
export function historyIsLong(): boolean {
  const { continueAsNewSuggested, historyLength } = workflowInfo();
  return continueAsNewSuggested || historyLength > LONGEST_HISTORY;
}
