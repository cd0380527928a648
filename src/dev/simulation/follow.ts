/** billhook's side of a simulation: finding its deadlines, waking their workflows, and waiting until it catches up. */
import { and, eq, gt, isNotNull, max, not, notInArray, sql } from 'drizzle-orm';
import { Problem } from '../../server/api/problem.js';
import { SECOND } from '../../billing/time.js';
import type { Backend } from '../../server/backends.js';
import type { WebhookResponse } from '../fake-providers/post.js';
import { findNotification } from '../../store/notifications.js';
import { only } from '../../store/rows.js';
import { accounts, deliveries, endpoints, subscriptions } from '../../store/schema.js';
import { recheckOverride, signalSubscription } from '../../temporal/start.js';
import { poll } from '../fake-providers/until.js';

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
  const overridden = await db.select().from(accounts).where(isNotNull(accounts.nextEndAt));
  return [
    // Grace ends with the first fetch after its date.
    ...inGrace.map(({ endsAt, ...ref }) => ({
      at: Date.parse(endsAt) + SECOND,
      wake: () => signalSubscription(client, ref, 'refresh', { finding: 'overdue' }),
    })),
    ...overridden.map(({ provider, code, nextEndAt }) => ({
      at: Number(nextEndAt),
      wake: () => recheckOverride(client, sealer.toAccountRef(provider, code)),
    })),
  ];
}

export async function wakeWhatIsDue(backend: Backend, now: number): Promise<void> {
  const due = async (): Promise<Deadline[]> => (await deadlinesOf(backend)).filter(({ at }) => at <= now);
  await Promise.all((await due()).map(({ wake }) => wake()));
  await untilCaughtUp('the deadlines have been met', async () => (await due()).length === 0);
}

export async function untilHandled({ db }: Backend, responses: WebhookResponse[]): Promise<void> {
  for (const { body } of responses) {
    const { workflowId } = JSON.parse(body) as { workflowId: string };
    await untilCaughtUp(`${workflowId} is handled`, async () => {
      const { state = 'pending', failure } = (await findNotification(db, workflowId)) ?? {};
      if (state !== 'pending' && failure)
        throw new Problem(503, 'notification_failed', `${workflowId} failed. ${failure}`);
      return state !== 'pending';
    });
  }
}

/**
 * Waits until the application has been sent its events. An endpoint that is down or hangs does not stop the simulation.
 * Returns the position of the last delivery that was given up on. Pass that to the next call, which then leaves those out.
 */
export async function untilAttempted({ db }: Backend, givenUpTo = 0): Promise<number> {
  const paused = db.select({ id: endpoints.id }).from(endpoints).where(eq(endpoints.paused, true));
  const untried = and(
    eq(deliveries.state, 'pending'),
    eq(deliveries.failures, 0),
    gt(deliveries.position, givenUpTo),
    not(deliveries.background),
    notInArray(deliveries.endpoint, paused),
  );
  const lastUntried = async (): Promise<number | null> =>
    only(
      await db
        .select({ last: max(deliveries.position) })
        .from(deliveries)
        .where(untried),
    ).last;
  if (await poll(async () => (await lastUntried()) === null, ATTEMPTED_WITHIN)) return givenUpTo;
  return (await lastUntried()) ?? givenUpTo;
}

async function untilCaughtUp(what: string, isDone: () => Promise<boolean>): Promise<void> {
  if (!(await poll(isDone, CAUGHT_UP_WITHIN)))
    throw new Problem(503, 'behind', `Gave up waiting until ${what}. See billhook's log.`);
}
