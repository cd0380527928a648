/** Asks Temporal what one of the user's workflows is doing. This needs no worker. */
import type { Client } from '@temporalio/client';
import { defaultPayloadConverter } from '@temporalio/common';
import { optionalTsToMs } from '@temporalio/common/time';
import proto, { type temporal } from '@temporalio/proto';
import { SECOND } from '../../billing/time.js';
import { CLOCK_MEMO, type ClockMemo } from '../../sdk/workflow/simulated-time.js';
import { GRPC, ignoreCode } from '../../temporal/busy.js';

type Description = temporal.api.workflowservice.v1.IDescribeWorkflowExecutionResponse;
type QueueType = temporal.api.enums.v1.TaskQueueType;

const { PendingActivityState, PendingWorkflowTaskState, TaskQueueType } = proto.temporal.api.enums.v1;
const { WorkflowExecutionStatus, WorkflowTaskFailedCause } = proto.temporal.api.enums.v1;

/** A worker that has only just started gets this long for its first poll. */
const FIRST_POLL_WITHIN = SECOND / 2;
/** Temporal goes on listing a worker that has stopped, and keeps a task for that worker for 10 s. */
const TAKEN_WITHIN = 15 * SECOND;

export interface RunState {
  /** A `broken` workflow cannot go on until its code is changed. */
  is: 'closed' | 'idle' | 'busy' | 'broken' | 'without a worker';
  /** A sentence for the user, if there is anything to say. */
  detail?: string;
  /** Only a workflow that is in `followAccount` has this. */
  clock?: ClockMemo;
  /** Only a closed run has this: the ids of the children that were still open when the run closed. */
  openChildren?: string[];
}

/** The client's namespace is the workflow's. */
export type ReadRun = (client: Client, workflowId: string) => Promise<RunState>;

export function createRunReader(): ReadRun {
  /** The last poll of each task queue whose worker was found to have stopped. */
  const lastPolls = new Map<string, number>();

  async function hasWorker(client: Client, name: string, taskQueueType: QueueType, since: number): Promise<boolean> {
    if (Date.now() - since < FIRST_POLL_WITHIN) return true;
    const queue = { namespace: client.options.namespace, taskQueue: { name }, taskQueueType };
    const { pollers } = await client.workflowService.describeTaskQueue(queue);
    const polledAt = Math.max(0, ...pollers.map(({ lastAccessTime }) => optionalTsToMs(lastAccessTime) ?? 0));
    const key = JSON.stringify(queue);
    if (Date.now() - Math.max(since, polledAt) > TAKEN_WITHIN) lastPolls.set(key, polledAt);
    return polledAt > (lastPolls.get(key) ?? 0);
  }

  async function workOf(client: Client, workflowId: string, run: Description): Promise<RunState> {
    const ownQueue = run.executionConfig?.taskQueue?.name ?? '';
    const busy = (doing: string): RunState => ({ is: 'busy', detail: `The workflow ${workflowId} ${doing}` });
    const unattended = (queue: string): RunState => ({
      is: 'without a worker',
      detail: `No worker polls the task queue ${queue} in the namespace ${client.options.namespace}, so the simulation did not wait for its workflows.`,
    });

    const task = run.pendingWorkflowTask;
    if (task) {
      const failure = Number(task.attempt) > 1 && (await lastFailure(client, workflowId));
      if (failure) return { is: 'broken', detail: `The workflow ${workflowId} keeps failing its task: ${failure}` };
      const isTaken = task.state === PendingWorkflowTaskState.PENDING_WORKFLOW_TASK_STATE_STARTED;
      const since = optionalTsToMs(task.scheduledTime) ?? 0;
      return isTaken || (await hasWorker(client, ownQueue, TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW, since))
        ? busy('still has a workflow task pending.')
        : unattended(ownQueue);
    }

    let state: RunState = { is: 'idle' };
    for (const activity of run.pendingActivities ?? []) {
      const name = String(activity.activityType?.name);
      if (activity.lastFailure)
        return busy(`has an activity, ${name}, that keeps failing: ${activity.lastFailure.message ?? ''}`);
      const queue = activity.activityOptions?.taskQueue?.name ?? ownQueue;
      const isTaken = activity.state !== PendingActivityState.PENDING_ACTIVITY_STATE_SCHEDULED;
      const since = optionalTsToMs(activity.scheduledTime) ?? 0;
      if (isTaken || (await hasWorker(client, queue, TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY, since)))
        return busy(`is still running the activity ${name}.`);
      state = unattended(queue);
    }
    for (const { workflowId: childId } of run.pendingChildren ?? []) {
      const { is, detail } = await readRun(client, String(childId));
      // The child is about to start, or its parent is about to hear of its end.
      if (is === 'closed') return busy(`is still waiting for its child ${String(childId)}.`);
      if (is === 'busy' || is === 'broken') return { is, detail };
      if (is === 'without a worker') state = { is, detail };
    }
    return state;
  }

  const readRun: ReadRun = async (client, workflowId) => {
    const run = await client.workflowService
      .describeWorkflowExecution({ namespace: client.options.namespace, execution: { workflowId } })
      .catch(ignoreCode(GRPC.notFound));
    const { status, memo } = run?.workflowExecutionInfo ?? {};
    if (status === WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW)
      return { is: 'busy', detail: `The workflow ${workflowId} keeps continuing as new.` };
    const closed: RunState = {
      is: 'closed',
      openChildren: run?.pendingChildren.map((child) => String(child.workflowId)),
    };
    if (status === WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_FAILED)
      return {
        ...closed,
        detail: `The workflow ${workflowId} failed: ${(await lastFailure(client, workflowId)) ?? ''}`,
      };
    if (!run || status !== WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING) return closed;

    const payload = memo?.fields?.[CLOCK_MEMO];
    if (payload && Buffer.from(payload.metadata?.encoding ?? []).toString() !== 'json/plain') {
      const cure = 'In a simulation, run its worker without a payload codec.';
      return {
        is: 'broken',
        detail: `The workflow ${workflowId} encodes its memo, which has its next deadline. ${cure}`,
      };
    }
    const clock = payload && defaultPayloadConverter.fromPayload<ClockMemo>(payload);
    return { ...(await workOf(client, workflowId, run)), clock };
  };
  return readRun;
}

/** Why the run failed, or why its current workflow task did. */
async function lastFailure(client: Client, workflowId: string): Promise<string | undefined> {
  const { events } = await client.workflow.getHandle(workflowId).fetchHistory();
  for (const event of (events ?? []).toReversed()) {
    if (event.workflowTaskCompletedEventAttributes) return undefined;
    const task = event.workflowTaskFailedEventAttributes;
    // A signal that arrives as a run ends fails the task once, which is no fault of the workflow's.
    if (task?.cause === WorkflowTaskFailedCause.WORKFLOW_TASK_FAILED_CAUSE_UNHANDLED_COMMAND) continue;
    const failure = (task ?? event.workflowExecutionFailedEventAttributes)?.failure;
    if (failure) return [failure.message, failure.cause?.message].filter(Boolean).join(': ');
  }
  return undefined;
}
