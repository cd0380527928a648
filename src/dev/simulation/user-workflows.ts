/** The user's workflows in a simulation: their deadlines, and the wait until they have nothing left to do. */
import { WorkflowNotFoundError, type Client } from '@temporalio/client';
import pMap from 'p-map';
import { SECOND } from '../../billing/time.js';
import { ignore } from '../../runtime/failure.js';
import { clockSignal } from '../../sdk/workflow/simulated-time.js';
import { Problem } from '../../server/api/problem.js';
import type { Backend } from '../../server/backends.js';
import { workflowEndpoints } from '../../store/endpoints.js';
import { retentionDays } from '../../temporal/namespace.js';
import { terminate } from '../../temporal/start.js';
import { clientFor } from '../../temporal/user-workflows.js';
import { poll } from '../fake-providers/until.js';
import { createRunReader, type RunState } from './read-run.js';

const SETTLED_WITHIN = 30 * SECOND;
const AT_ONCE = { concurrency: 10 };

interface Followed {
  client: Client;
  workflowId: string;
  state: RunState;
  readAt: number;
  /** Whether the workflow may have done more since `state` was read. */
  isStale: boolean;
  /** The last billing time that the workflow was signalled. */
  toldOf: number;
}

/**
 * Follows workflows by id, which carries on through a continue-as-new. Temporal's list would lag, so the delivery of an
 * event says which workflow it has reached.
 */
export class UserWorkflows {
  private readonly followed = new Map<string, Followed>();
  private readonly failures = new Set<string>();
  private readonly readRun = createRunReader();

  /** Call this after the workflow has been started or signalled. */
  follow(client: Client, namespace: string, workflowId: string): void {
    const key = JSON.stringify([namespace, workflowId]);
    const known = this.followed.get(key);
    if (known) known.isStale = true;
    else {
      const unread = { state: { is: 'busy' }, readAt: 0, isStale: true, toldOf: 0 } as const;
      this.followed.set(key, { client: clientFor(client, namespace), workflowId, ...unread });
    }
  }

  /** Finds the runs that an earlier start of the simulation left open. */
  async followEarlierRuns({ db, client }: Backend): Promise<void> {
    for (const { namespace, type } of await workflowEndpoints(db)) {
      const theirs = clientFor(client, namespace);
      if ((await retentionDays(theirs)) === undefined) continue;
      for await (const run of theirs.workflow.list({ query: 'ExecutionStatus = "Running"' }))
        if (run.type === type) this.follow(client, namespace, run.workflowId);
    }
  }

  /** A workflow also goes on without billhook: after Temporal's own `sleep`, a signal of the user's, or a worker's start. */
  expireReadings(olderThanMs: number): void {
    for (const each of this.all()) each.isStale ||= Date.now() - each.readAt >= olderThanMs;
  }

  /** Reads each workflow that may have changed, and returns those. */
  async read(): Promise<Followed[]> {
    const stale = [...this.followed].filter(([, { isStale }]) => isStale);
    const readOne = async ([key, each]: [string, Followed]): Promise<Followed> => {
      // The flag is cleared first, so that a signal during the read sets it again.
      Object.assign(each, { isStale: false, readAt: Date.now() });
      each.state = await this.readRun(each.client, each.workflowId);
      const { is, detail, openChildren = [] } = each.state;
      for (const child of openChildren) this.follow(each.client, each.client.options.namespace, child);
      each.isStale ||= is === 'busy';
      if (is === 'closed' && detail) this.failures.add(detail);
      if (is === 'closed' && !each.isStale) this.followed.delete(key);
      return each;
    };
    return pMap(stale, readOne, AT_ONCE);
  }

  /**
   * Returns once no workflow has a task or an activity pending. An activity can call billhook and so cause more events,
   * which is why `untilDelivered` is awaited before each reading.
   */
  async settle(untilDelivered: () => Promise<void>, withinMs = SETTLED_WITHIN): Promise<void> {
    let unsettled: Followed[] = [];
    const hasSettled = async (): Promise<boolean> => {
      const read = await this.read();
      const broken = read.find(({ state }) => state.is === 'broken');
      if (broken) throw new Problem(503, 'workflow_stuck', String(broken.state.detail));
      if (read.length > 0) await untilDelivered();
      unsettled = this.all().filter(({ isStale }) => isStale);
      return unsettled.length === 0;
    };
    await untilDelivered();
    if (await poll(hasSettled, withinMs)) return;

    const named = unsettled
      .slice(0, 3)
      .map(({ workflowId, state }) => state.detail ?? `The workflow ${workflowId} keeps getting events.`);
    throw new Problem(503, 'workflow_stuck', `The simulation gave up after ${withinMs / SECOND} s. ${named.join(' ')}`);
  }

  nextDeadline(): number {
    return this.all().reduce((first, each) => Math.min(first, deadlineOf(each)), Infinity);
  }

  wakeThoseDue(at: number): Promise<void> {
    return this.tell(at, (each) => deadlineOf(each) <= at);
  }

  /** Keeps `account.now()` right in a workflow that is waiting for something other than billhook. */
  tellAllTheTime(at: number): Promise<void> {
    return this.tell(at, ({ state, toldOf }) => state.clock !== undefined && toldOf < at);
  }

  /** The task queues that have no worker, and the workflows that have failed since the last call. */
  takeWarnings(): string[] {
    const unattended = this.all().flatMap(({ state }) => (state.is === 'without a worker' ? (state.detail ?? []) : []));
    const warnings = [...new Set([...unattended, ...this.failures])];
    this.failures.clear();
    return warnings;
  }

  /** Terminates the runs that follow the simulated clock, which has gone back, and the runs that are stuck. */
  async terminateAtReset(): Promise<void> {
    const ending = [...this.followed].filter(
      ([, { state, toldOf }]) => state.clock !== undefined || toldOf > 0 || state.is !== 'idle',
    );
    for (const [key] of ending) this.followed.delete(key);
    const reason = 'The simulation was reset';
    await pMap(ending, ([, { client, workflowId }]) => terminate(client, workflowId, reason), AT_ONCE);
  }

  private all(): Followed[] {
    return [...this.followed.values()];
  }

  private async tell(at: number, isChosen: (each: Followed) => boolean): Promise<void> {
    async function tellOne(each: Followed): Promise<void> {
      await each.client.workflow
        .getHandle(each.workflowId)
        .signal(clockSignal, at)
        .catch(ignore(WorkflowNotFoundError));
      Object.assign(each, { toldOf: at, isStale: true });
    }
    await pMap(this.all().filter(isChosen), tellOne, AT_ONCE);
  }
}

/** A workflow without a worker goes on showing a deadline that has been played. */
function deadlineOf({ state, toldOf }: Followed): number {
  const wakeAt = state.clock?.wakeAt ?? Infinity;
  return wakeAt > toldOf ? wakeAt : Infinity;
}
