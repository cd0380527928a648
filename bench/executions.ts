/** Reads the state and the cost of a surge's workflows from Temporal. */
import assert from 'node:assert/strict';
import type { Client, WorkflowExecutionDescription } from '@temporalio/client';
import pMap from 'p-map';
import { until } from '../src/dev/fake-providers/until.js';
import { workflowIds } from '../workflows/messages.js';
import { costOfEvents, type HistoryCost } from './history.js';
import { STALLED_MS } from './load.js';

const READERS = 8;

export interface Run {
  workflowId: string;
  runId: string;
  transitions: number;
  events: number;
  bytes: number;
}

export interface TemporalCost extends HistoryCost {
  transitions: number;
  bytes: number;
}

function toRun({ workflowId, runId, historyLength, historySize, raw }: WorkflowExecutionDescription): Run {
  const transitions = Number(raw.workflowExecutionInfo?.stateTransitionCount);
  return { workflowId, runId, transitions, events: historyLength, bytes: Number(historySize) };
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
  const runs = await pMap(
    client.workflow.list({ query }),
    async ({ workflowId, runId }) => toRun(await client.workflow.getHandle(workflowId, runId).describe()),
    { concurrency: READERS },
  );
  assert.ok(runs.length > 0, `No workflow matches ${query}`);
  return {
    transitions: runs.reduce((sum, { transitions }) => sum + transitions, 0),
    bytes: runs.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

export async function untilMatching(client: Client, query: string, least: number, most = least): Promise<void> {
  async function matches(): Promise<boolean> {
    const { count } = await client.workflow.count(query);
    assert.ok(count >= least && count <= most, `${count} do`);
    return true;
  }
  await until(`${least} workflows match ${query}`, matches, STALLED_MS);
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

/**
 * Adds up the cost of every run that began since then, and the further cost of the subscriptions' runs. Temporal's list
 * lags, so the subscriptions' runs are taken from `before` and `after`.
 */
export async function costSince(client: Client, since: Date, before: Run[], after: Run[]): Promise<TemporalCost> {
  const touched = new Map([...before, ...after].map(({ runId, workflowId }) => [runId, workflowId]));
  for await (const { runId, workflowId } of client.workflow.list({ query: startedSince(since) }))
    touched.set(runId, workflowId);
  const earlier = new Map(before.map((run) => [run.runId, run]));

  const added = await pMap(
    [...touched],
    async ([runId, workflowId]) => {
      const handle = client.workflow.getHandle(workflowId, runId);
      const { transitions, bytes } = toRun(await handle.describe());
      const { events } = await handle.fetchHistory();
      const was = earlier.get(runId) ?? { transitions: 0, bytes: 0, events: 0 };
      return {
        transitions: transitions - was.transitions,
        bytes: bytes - was.bytes,
        events: events?.slice(was.events) ?? [],
      };
    },
    { concurrency: READERS },
  );
  return {
    transitions: added.reduce((sum, { transitions }) => sum + transitions, 0),
    bytes: added.reduce((sum, { bytes }) => sum + bytes, 0),
    ...costOfEvents(added.flatMap(({ events }) => events)),
  };
}
