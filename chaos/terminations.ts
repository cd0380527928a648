/** Terminates workflows in the middle of their work, as an operator can in the Web UI. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { workflowIds } from '../workflows/messages.js';
import type { Backlog } from './backlog.js';
import type { Cluster } from './cluster.js';
import { SLOW_ACCOUNT } from './misbehavior.js';
import type { Termination } from './observations.js';

export const WORKFLOW_CHECK = workflowIds.job('check-workflows');

/** Types of workflow, and jobs by the start of their ids. */
const REPEATED = [
  'routeNotification',
  'subscriptionLifecycle',
  'endpointQueue',
  'holdOverride',
  'reconcile',
  'reconcileAccount',
  workflowIds.job('erase'),
];
export const workflowTypes = [...REPEATED, WORKFLOW_CHECK];

const IMPORT_WITHIN_MS = 8 * 60_000;

export interface Terminator {
  done: Termination[];
  /** Asks for one more of each type, but for `check-workflows`. */
  wantEach: () => void;
  /** Terminates those that are wanted, as far as they are running now. */
  strike: () => Promise<void>;
  /** Waits for the `check-workflows` that follows the import, which otherwise runs only once a day. Says if it came. */
  strikeWorkflowCheck: (ended: AbortSignal) => Promise<boolean>;
}

export function createTerminator(
  client: Client,
  cluster: Cluster,
  backlog: Backlog,
  say: (line: string) => void,
): Terminator {
  const done: Termination[] = [];
  const wanted: string[] = [];
  let refreshing: Promise<unknown> | undefined;

  const soon = <Result>(call: () => Promise<Result>): Promise<Result | undefined> =>
    client.connection.withDeadline(Date.now() + 10_000, call).catch(() => undefined);

  /** Returns whether it was running. */
  async function terminate(type: string, workflowId: string): Promise<boolean> {
    const termination = { at: Date.now(), type, workflowId };
    if (!(await soon(() => client.workflow.getHandle(workflowId).terminate('chaos')))) return false;
    done.push(termination);
    say(`terminate ${workflowId}`);
    return true;
  }

  async function victimOf(type: string): Promise<string | undefined> {
    // Only notifications that the store has are picked. Terminating any other's workflow would lose the notification.
    if (type === 'routeNotification') return backlog.pending[0]?.id;
    if (type === 'subscriptionLifecycle') {
      const { provider, subscriptions: [id] = [] } =
        backlog.pending.find((each) => each.subscriptions.length > 0) ?? {};
      return provider && id && workflowIds.subscription({ provider, id });
    }
    // The slow account has no subscription, so refreshing it repairs nothing.
    if (type === 'reconcileAccount') refreshing ??= refreshSlowAccount().finally(() => (refreshing = undefined));
    const query = `(WorkflowType = "${type}" OR WorkflowId STARTS_WITH "${type}:") AND ExecutionStatus = "Running"`;
    const { namespace } = client.options;
    const found = await soon(() => client.workflowService.listWorkflowExecutions({ namespace, query, pageSize: 1 }));
    return found?.executions[0]?.execution?.workflowId ?? undefined;
  }

  async function refreshSlowAccount(): Promise<void> {
    const params = { provider: 'recurly', code: SLOW_ACCOUNT } as const;
    try {
      await cluster.api().call('POST', '/accounts/{provider}/{code}/refresh', { params });
    } catch {
      // The refresh is meant to fail.
    }
  }

  return {
    done,
    wantEach: () => void wanted.push(...REPEATED),
    async strike() {
      for (const type of new Set(wanted)) {
        const victim = await victimOf(type);
        if (victim && (await terminate(type, victim))) wanted.splice(wanted.indexOf(type), 1);
      }
    },
    async strikeWorkflowCheck(ended) {
      const handle = client.workflow.getHandle(WORKFLOW_CHECK);
      const deadline = Date.now() + IMPORT_WITHIN_MS;
      while (!(await soon(() => handle.describe()))) {
        if (Date.now() > deadline) return false;
        await sleep(1000, undefined, { signal: ended });
      }
      await terminate(WORKFLOW_CHECK, handle.workflowId);
      return true;
    },
  };
}
