/** The user's own workflows, in another namespace of billhook's cluster. */
import { Client, WorkflowExecutionAlreadyStartedError, WorkflowNotFoundError } from '@temporalio/client';
import type { WorkflowInput, WorkflowSignal } from '../billing/events.js';
import type { Clock } from '../billing/time.js';
import { ignore } from '../runtime/failure.js';
import type { WorkflowTarget } from '../store/shapes.js';
import { GRPC, ignoreCode } from './busy.js';

const SIGNAL = 'billhook';

export interface UserWorkflow {
  /** Returns false if Temporal still has a run under this id, however that run has ended. */
  startOnce: (input: WorkflowInput) => Promise<boolean>;
  signalOrStart: (signal: WorkflowSignal) => Promise<void>;
  /** Returns whether a run was open to receive the signal. */
  signal: (signal: WorkflowSignal) => Promise<boolean>;
  /** Whether any run that was open at `since`, or later, has been signalled this event. */
  hasReceived: (event: string, since: Date) => Promise<boolean>;
}

export function clientFor({ connection }: Client, namespace: string): Client {
  return new Client({ connection, namespace });
}

export function userWorkflow(
  own: Client,
  { type, taskQueue, namespace }: WorkflowTarget,
  workflowId: string,
  clock?: Clock,
): UserWorkflow {
  const { workflow } = clientFor(own, namespace);
  const timed = (signal: WorkflowSignal): WorkflowSignal => ({ ...signal, simulatedTime: clock?.playedTo });
  const reached = (): void => clock?.onWorkflowReached?.(namespace, workflowId);

  async function runHasReceived(runId: string | undefined, event: string): Promise<boolean> {
    const history = await workflow.getHandle(workflowId, runId).fetchHistory().catch(ignoreCode(GRPC.notFound));
    return (history?.events ?? []).some(({ workflowExecutionSignaledEventAttributes: signal }) =>
      Buffer.from(signal?.input?.payloads?.[0]?.data ?? []).includes(event),
    );
  }

  return {
    async startOnce(input) {
      const options = { workflowId, taskQueue, args: [input], workflowIdReusePolicy: 'REJECT_DUPLICATE' as const };
      const run = await workflow.start(type, options).catch(ignore(WorkflowExecutionAlreadyStartedError));
      reached();
      return run !== undefined;
    },
    async signalOrStart(signal) {
      await workflow.signalWithStart(type, { workflowId, taskQueue, signal: SIGNAL, signalArgs: [timed(signal)] });
      reached();
    },
    async signal(signal) {
      const sending = workflow.getHandle(workflowId).signal(SIGNAL, timed(signal)).then(reached);
      return (await sending.then(() => true, ignore(WorkflowNotFoundError))) ?? false;
    },
    async hasReceived(event, since) {
      // Check the latest run directly, because the list can lag behind it.
      if (await runHasReceived(undefined, event)) return true;
      // The server does not undo every escape, so the query has the id only up to the first character that needs one.
      const [start] = workflowId.split(/[^\w.:@+-]/);
      const wasOpen = `ExecutionStatus = "Running" OR CloseTime >= "${since.toISOString()}"`;
      for await (const run of workflow.list({ query: `WorkflowId STARTS_WITH "${start}" AND (${wasOpen})` }))
        if (run.workflowId === workflowId && (await runHasReceived(run.runId, event))) return true;
      return false;
    },
  };
}
