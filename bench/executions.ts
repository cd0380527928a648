/** Reads the state and the cost of workflows from Temporal. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, WorkflowExecutionDescription, WorkflowExecutionInfo } from '@temporalio/client';
import pMap from 'p-map';
import { until } from '../src/dev/fake-providers/until.js';
import { workflowIds } from '../workflows/messages.js';
import { costOfEvents, type HistoryCost, type HistoryEvent } from './history.js';
import { STALLED_MS } from './load.js';

const READERS = 8;

/** How long Temporal's list is given to show a run that has just begun, on a server with no backlog. */
const LIST_LAG_MS = 1000;

export interface Run {
  workflowId: string;
  runId: string;
  type: string;
  transitions: number;
  events: number;
  bytes: number;
}

export interface TemporalCost extends HistoryCost {
  transitions: number;
  bytes: number;
}

function toRun({ workflowId, runId, type, historyLength, historySize, raw }: WorkflowExecutionDescription): Run {
  const transitions = Number(raw.workflowExecutionInfo?.stateTransitionCount);
  return { workflowId, runId, type, transitions, events: historyLength, bytes: Number(historySize) };
}

async function describeRun(client: Client, workflowId: string, runId?: string): Promise<Run> {
  return toRun(await client.workflow.getHandle(workflowId, runId).describe());
}

/** The runs that match a visibility query. Temporal lists a run's counts only once the run has closed. */
function listRuns(client: Client, query: string): Promise<Run[]> {
  async function complete({
    workflowId,
    runId,
    type,
    historyLength,
    historySize,
    raw,
  }: WorkflowExecutionInfo): Promise<Run> {
    const transitions = Number(raw.stateTransitionCount ?? 0);
    if (transitions === 0 || !historySize) return describeRun(client, workflowId, runId);
    return { workflowId, runId, type, transitions, events: historyLength, bytes: historySize };
  }
  return pMap(client.workflow.list({ query }), complete, { concurrency: READERS });
}

export function sumOf(runs: Run[], field: 'transitions' | 'bytes'): number {
  return runs.reduce((sum, run) => sum + run[field], 0);
}

/** Returns each subscription's current run, once it is running and has no task waiting. */
export function untilIdle(client: Client, uuids: string[]): Promise<Run[]> {
  return pMap(
    uuids,
    (id) => {
      const handle = client.workflow.getHandle(workflowIds.subscription({ provider: 'recurly', id }));
      async function idleRun(): Promise<Run | false> {
        const description = await handle.describe();
        const { pendingWorkflowTask, pendingActivities } = description.raw;
        return (
          description.status.name === 'RUNNING' &&
          !pendingWorkflowTask &&
          !pendingActivities?.length &&
          toRun(description)
        );
      }
      return until(`${handle.workflowId} is idle`, idleRun, STALLED_MS);
    },
    { concurrency: READERS },
  );
}

/** The total cost of the runs that match a visibility query. */
export async function totalOf(client: Client, query: string): Promise<Pick<Run, 'transitions' | 'bytes'>> {
  const runs = await listRuns(client, query);
  assert.ok(runs.length > 0, `No workflow matches ${query}`);
  return { transitions: sumOf(runs, 'transitions'), bytes: sumOf(runs, 'bytes') };
}

export async function untilMatching(client: Client, query: string, least: number, most = least): Promise<void> {
  async function matches(): Promise<boolean> {
    const { count } = await client.workflow.count(query);
    assert.ok(count >= least && count <= most, `${count} do`);
    return true;
  }
  await until(`${least} workflows match ${query}`, matches, STALLED_MS);
}

export function untilJobsEnd(client: Client): Promise<void> {
  return untilMatching(client, 'WorkflowType = "runJob" AND ExecutionStatus = "Running"', 0);
}

export function startedSince(since: Date): string {
  return `StartTime >= "${since.toISOString()}"`;
}

/** There can be more runs than notifications: a post that got a 503 may have started one, and its resend starts another. */
export async function untilRouted(client: Client, since: Date, notifications: number): Promise<void> {
  const runs = `${startedSince(since)} AND WorkflowType = "routeNotification"`;
  await untilMatching(client, runs, notifications, Infinity);
  await untilMatching(client, `${runs} AND ExecutionStatus != "Completed"`, 0);
}

/** Measures what every workflow in the namespace costs from now on, whatever its type. */
export interface Meter {
  /** Each run that was open at the start or has begun since, with only the transitions and bytes that it has added. */
  runs: () => Promise<Run[]>;
  transitions: () => Promise<number>;
  /** Reads every history, which is slow. */
  cost: () => Promise<TemporalCost>;
}

export async function startMeter(client: Client): Promise<Meter> {
  const open = await listRuns(client, 'ExecutionStatus = "Running"');
  const before = new Map(open.map((run) => [run.runId, run]));
  const since = new Date();

  async function runs(): Promise<Run[]> {
    await sleep(LIST_LAG_MS);
    const query = `${startedSince(since)} OR ExecutionStatus = "Running" OR CloseTime >= "${since.toISOString()}"`;
    return (await listRuns(client, query)).map((run) => {
      const { transitions = 0, bytes = 0 } = before.get(run.runId) ?? {};
      return { ...run, transitions: run.transitions - transitions, bytes: run.bytes - bytes };
    });
  }

  async function newEvents({ workflowId, runId }: Run): Promise<HistoryEvent[]> {
    const { events } = await client.workflow.getHandle(workflowId, runId).fetchHistory();
    return events?.slice(before.get(runId)?.events ?? 0) ?? [];
  }

  return {
    runs,
    transitions: async () => sumOf(await runs(), 'transitions'),
    async cost() {
      const all = await runs();
      const events = await pMap(all, newEvents, { concurrency: READERS });
      return { transitions: sumOf(all, 'transitions'), bytes: sumOf(all, 'bytes'), ...costOfEvents(events.flat()) };
    },
  };
}
