/** billhook's side of a simulation: finding its deadlines, waking their workflows, and waiting until it catches up. */
import { and, eq, isNotNull, not, notInArray, sql } from 'drizzle-orm';
import { Problem } from '../../server/api/problem.js';
import { billingTime, SECOND, type Clock } from '../../billing/time.js';
import type { Backend } from '../../server/backends.js';
import type { WebhookResponse } from '../fake-providers/post.js';
import { until } from '../fake-providers/until.js';
import { findNotification } from '../../store/notifications.js';
import { accounts, deliveries, endpoints, subscriptions } from '../../store/schema.js';
import { recheckOverride, signalSubscription } from '../../temporal/start.js';

/** These two waits and LONGEST_ADVANCE together fit in the minute that a command waits. */
const CAUGHT_UP_WITHIN = 30 * SECOND;
const ATTEMPTED_WITHIN = 16 * SECOND;

export interface Deadline {
  /** In billing time. */
  at: number;
  wake: () => Promise<void>;
}

/**
 * The ends of grace periods and overrides. No webhook announces them, and workflow timers cannot skip ahead, so the
 * simulation wakes the workflows itself.
 */
export async function deadlinesOf({ db, client, sealer }: Backend): Promise<Deadline[]> {
  const { provider, id, subscription } = subscriptions;
  const inGrace = await db
    .select({ provider, id, endsAt: sql<string>`${subscription} ->> 'accessEndsAt'` })
    .from(subscriptions)
    .where(sql`${subscription} ->> 'unpaid' is not null and ${subscription} ->> 'accessEndsAt' is not null`);
  const overridden = await db.select().from(accounts).where(isNotNull(accounts.overrideUntil));
  return [
    // Grace ends with the first fetch after its date.
    ...inGrace.map(({ endsAt, ...ref }) => ({
      at: Date.parse(endsAt) + SECOND,
      wake: () => signalSubscription(client, ref, 'refresh', { finding: 'overdue' }),
    })),
    ...overridden.map(({ provider, code, overrideUntil }) => ({
      at: Number(overrideUntil),
      wake: () => recheckOverride(client, sealer.toAccountRef(provider, code)),
    })),
  ];
}

export async function wakeWhatIsDue(backend: Backend, clock: Clock): Promise<boolean> {
  const now = billingTime(Date.now(), clock);
  const due = async (): Promise<Deadline[]> => (await deadlinesOf(backend)).filter(({ at }) => at <= now);
  const woken = await Promise.all((await due()).map(({ wake }) => wake()));
  if (woken.length > 0) await untilCaughtUp('the deadlines have been met', async () => (await due()).length === 0);
  return woken.length > 0;
}

export async function untilHandled({ db }: Backend, responses: WebhookResponse[]): Promise<void> {
  for (const { body } of responses) {
    const { workflowId } = JSON.parse(body) as { workflowId: string };
    const { failure } = await untilCaughtUp(`${workflowId} is handled`, async () => {
      const found = await findNotification(db, workflowId);
      return found?.state !== 'pending' && found;
    });
    if (failure) throw new Problem(503, 'notification_failed', `${workflowId} failed. ${failure}`);
  }
}

/**
 * Waits until the application has been sent its events. An endpoint that is down or hangs does not stop the simulation.
 */
export async function untilAttempted({ db }: Backend): Promise<void> {
  const paused = db.select({ id: endpoints.id }).from(endpoints).where(eq(endpoints.paused, true));
  const untried = and(
    eq(deliveries.state, 'pending'),
    eq(deliveries.failures, 0),
    not(deliveries.background),
    notInArray(deliveries.endpoint, paused),
  );
  const isDone = async (): Promise<boolean> => (await db.$count(deliveries, untried)) === 0;
  await until('each delivery has had an attempt', isDone, ATTEMPTED_WITHIN).catch(() => undefined);
}

function untilCaughtUp<Value>(what: string, check: () => Promise<Value>): ReturnType<typeof until<Value>> {
  return until(what, check, CAUGHT_UP_WITHIN).catch((error: unknown) => {
    throw new Problem(503, 'behind', `${(error as Error).message}. See billhook's log.`);
  });
}
