/** Every time-out and retry policy. */
import { isCancellation, scheduleActivity, scheduleLocalActivity } from '@temporalio/workflow';
import type { ActivityOptions, LocalActivityOptions } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { asText } from './markdown.js';

/** An activity. The first argument is the summary that the Web UI shows. */
type Step<Name extends keyof Activities> = (
  summary: string,
  ...args: Parameters<Activities[Name]>
) => ReturnType<Activities[Name]>;

export type Routed = Awaited<ReturnType<Activities['route']>>;
export type Fetched = Awaited<ReturnType<Activities['fetchSnapshot']>>;

/** Under the 10 s that a workflow task may take. */
const LOCAL: LocalActivityOptions = { startToCloseTimeout: '6 seconds', retry: { maximumAttempts: 1 } };

/** For temporary failures, such as an outage. */
const RETRY_FOREVER: ActivityOptions = { startToCloseTimeout: '1 minute', retry: { maximumInterval: '1 minute' } };

/** For the lifecycle, which retries in its own loop so that it can take in new signals and continue as new. */
const BOUNDED: ActivityOptions = { ...RETRY_FOREVER, scheduleToCloseTimeout: '10 minutes' };

/** For work that goes through a list of any length. Heartbeats show that the worker is alive. */
const LONG: ActivityOptions = { startToCloseTimeout: '1 day', heartbeatTimeout: '30 seconds' };

/** For work that a person is waiting for, or that the next reconcile will soon repeat. */
const FEW_TRIES = { maximumAttempts: 3 };
const PATIENT = { maximumAttempts: 12, maximumInterval: '1 minute' } as const;

function regular<Name extends keyof Activities>(name: Name, options: ActivityOptions): Step<Name> {
  return (summary, ...args) =>
    scheduleActivity(name, args, { ...options, summary: asText(summary) }) as ReturnType<Activities[Name]>;
}

/**
 * Tries a local activity first, which costs Temporal no state transitions. If the local activity fails or takes too
 * long, the work is repeated as a regular activity. Use this only for work that is safe to repeat.
 */
function localFirst<Name extends keyof Activities>(name: Name, fallback: ActivityOptions): Step<Name> {
  const step = async (summary: string, ...args: Parameters<Activities[Name]>): Promise<unknown> => {
    try {
      return await scheduleLocalActivity(name, args, { ...LOCAL, summary: asText(summary) });
    } catch (error) {
      if (isCancellation(error)) throw error;
      return regular(name, fallback)(summary, ...args);
    }
  };
  return step as Step<Name>;
}

export const route = localFirst('route', RETRY_FOREVER);
export const signalSubscriptions = localFirst('signalSubscriptions', RETRY_FOREVER);
export const fetchSnapshot = localFirst('fetchSnapshot', BOUNDED);
export const commit = localFirst('commit', BOUNDED);
export const settleOverride = localFirst('settleOverride', RETRY_FOREVER);

/**
 * Up to 0.2.0, a step that committed returned deliveries for its workflow to start. Today's steps return none, but a run
 * that began then still has them in its history, and must replay.
 */
export async function startDeliveriesOf(result: object): Promise<void> {
  const { pendingDeliveries = [] } = result as { pendingDeliveries?: string[] };
  if (pendingDeliveries.length > 0) await localFirst('startDeliveries', RETRY_FOREVER)('Start the deliveries');
}

/**
 * An endpoint's failures have their own backoff, so only billhook's are retried here. If the worker dies, the endpoint's
 * events wait for the heartbeat's time-out.
 */
export const sendQueue = regular('sendQueue', {
  ...LONG,
  heartbeatTimeout: '20 seconds',
  retry: { maximumAttempts: 30, maximumInterval: '10 seconds' },
});

export const sweepAccount = regular('sweepAccount', {
  startToCloseTimeout: '15 seconds',
  retry: { ...FEW_TRIES, initialInterval: '250 ms' },
});
export const beginRun = localFirst('beginRun', RETRY_FOREVER);
export const closeRun = localFirst('closeRun', RETRY_FOREVER);
export const finishCatchingUp = localFirst('finishCatchingUp', RETRY_FOREVER);
export const restartOverdue = regular('restartOverdue', { ...LONG, retry: FEW_TRIES });
export const prune = regular('prune', { ...LONG, retry: FEW_TRIES });

const NEEDS_AN_OPERATOR = { nonRetryableErrorTypes: ['other_site'] };
export const catchUp = regular('catchUp', { ...LONG, retry: { ...FEW_TRIES, ...NEEDS_AN_OPERATOR } });
/** For a scheduled sweep, which may be an import of several hours. */
export const catchUpPatiently = regular('catchUp', { ...LONG, retry: { ...PATIENT, ...NEEDS_AN_OPERATOR } });

/** Only a permanent failure ends a job: see src/temporal/redact-errors.ts. */
export const runJobSteps = regular('runJobSteps', { ...LONG, retry: { maximumInterval: '15 seconds' } });
/** A reconcile that waited for its job for ever would keep the Schedule from starting the next. */
export const runJobStepsForReconcile = regular('runJobSteps', { ...LONG, retry: PATIENT });
