import proto, { type temporal } from '@temporalio/proto';

export type HistoryEvent = temporal.api.history.v1.IHistoryEvent;

const SCHEDULE_TO_START = proto.temporal.api.enums.v1.TimeoutType.TIMEOUT_TYPE_SCHEDULE_TO_START;

export interface HistoryCost {
  actions: number;
  localActivities: number;
  regularActivities: number;
  activityRetries: number;
  /** Workflow tasks that were done and then refused, or took too long, so that their work was done again. */
  repeatedTasks: number;
  /** Workflow tasks that waited in vain for the worker that had the workflow cached. */
  stickyTimeouts: number;
}

/** `events` holds each run's events in order, one run after another. */
export function costOfEvents(events: HistoryEvent[]): HistoryCost {
  const count = (test: (event: HistoryEvent) => unknown): number => events.filter(test).length;
  const stickyTimeouts = count((event) => event.workflowTaskTimedOutEventAttributes?.timeoutType === SCHEDULE_TO_START);
  return {
    actions: events.reduce((sum, _, index) => sum + actionsAt(events, index), 0),
    localActivities: count((event) => event.markerRecordedEventAttributes?.markerName === 'core_local_activity'),
    regularActivities: count((event) => event.activityTaskScheduledEventAttributes),
    activityRetries: events.reduce(
      (sum, event) => sum + (event.activityTaskStartedEventAttributes?.attempt ?? 1) - 1,
      0,
    ),
    repeatedTasks:
      count((event) => event.workflowTaskFailedEventAttributes ?? event.workflowTaskTimedOutEventAttributes) -
      stickyTimeouts,
    stickyTimeouts,
  };
}

/**
 * Temporal Cloud's billable actions, by https://docs.temporal.io/evaluate/cloud/actions: a start or continue-as-new, a
 * signal, a timer, an upsert, each attempt of an activity, all of one workflow task's local activities together, and a
 * workflow task's heartbeat. A child workflow counts twice, and a signal-with-start once. Activity heartbeats, queries
 * and Schedules are billed too, but leave no event.
 */
function actionsAt(events: HistoryEvent[], index: number): number {
  const [event = {}, previous = {}] = [events[index], events[index - 1]];
  if (event.activityTaskStartedEventAttributes) return event.activityTaskStartedEventAttributes.attempt ?? 1;
  if (event.workflowTaskCompletedEventAttributes) return Number(recordsMarker(events, index));
  // A heartbeat has no event. It shows as a task scheduled straight after the previous one, so a signal can hide it.
  if (event.workflowTaskScheduledEventAttributes)
    return Number(Boolean(previous.workflowTaskCompletedEventAttributes ?? previous.markerRecordedEventAttributes));
  if (event.workflowExecutionSignaledEventAttributes) return Number(!previous.workflowExecutionStartedEventAttributes);
  // The search attribute that `patched` sets is free.
  const upserted = Object.keys(
    event.upsertWorkflowSearchAttributesEventAttributes?.searchAttributes?.indexedFields ?? {},
  );
  if (upserted.some((name) => name !== 'TemporalChangeVersion')) return 1;
  return Number(
    Boolean(
      event.workflowExecutionStartedEventAttributes ??
      event.startChildWorkflowExecutionInitiatedEventAttributes ??
      event.timerStartedEventAttributes,
    ),
  );
}

function recordsMarker(events: HistoryEvent[], completedAt: number): boolean {
  for (let index = completedAt + 1; index < events.length; index++) {
    if (events[index]?.workflowTaskCompletedEventAttributes) return false;
    if (events[index]?.markerRecordedEventAttributes) return true;
  }
  return false;
}
