import type { PostResult } from './post.js';
import { postEvent } from './send.js';
import { dropTemporaryEvents } from '../store/events.js';
import { waitAfter } from '../billing/delivery.js';
import { findDeliveryWithEndpoint, recordAttempt, type DeliveryWithEndpoint } from '../store/deliveries.js';
import { markUnderWay, requeue, WINDOW } from '../store/delivery-queue.js';
import { disableEndpoint } from '../store/endpoints.js';
import type { StoreDeps } from '../store/account-transaction.js';
import { signalWorkflow, type Signalled } from './signal.js';
import { startQueued, type StartDeps } from './start.js';

export interface DeliveryDeps extends StartDeps, StoreDeps {
  firstDeliveryWaitMs: number;
}

export type Attempted =
  | { state: 'delivered' | 'dead' | 'settled' | 'queued'; summary: string }
  | { state: 'pending'; summary: string; waitMs: number };

/** A limit for each worker. The limit is above the window because retries run on their own timers, outside the queue. */
const OPEN_PER_ENDPOINT = 2 * WINDOW;

const SETTLED = { state: 'settled', summary: 'Nothing is left to deliver' } as const;

/** Each attempt ends by starting the next delivery in its endpoint's queue, so nothing has to poll. */
export function createDeliverer(deps: DeliveryDeps): (id: string) => Promise<Attempted> {
  const open = new Map<string, number>();
  const openTo = (endpoint: string): number => open.get(endpoint) ?? 0;

  async function attempt(due: DeliveryWithEndpoint): Promise<Attempted> {
    const { delivery, endpoint } = due;
    if (delivery.state !== 'pending') return SETTLED;
    if (endpoint.paused || openTo(endpoint.id) >= OPEN_PER_ENDPOINT) {
      await requeue(deps.db, [delivery.id]);
      const why = endpoint.paused ? 'paused' : 'busy';
      return { state: 'queued', summary: `Not sent: the endpoint is ${why}. A new run will send it in its turn` };
    }
    open.set(endpoint.id, openTo(endpoint.id) + 1);
    try {
      await markUnderWay(deps.db, delivery.id);
      const sent = endpoint.disabled ? { error: 'The endpoint is disabled' } : await send(deps, due);
      return await record(deps, due, sent);
    } finally {
      open.set(endpoint.id, openTo(endpoint.id) - 1);
    }
  }

  return async (id) => {
    const due = await findDeliveryWithEndpoint(deps.db, id);
    if (!due) return SETTLED;
    const endpoint = due.endpoint.id;
    const began = Date.now();
    const result = await attempt(due);
    const tookMs = Date.now() - began;

    // A success starts an extra delivery, as long as Temporal and not the receiver is limiting the pace.
    const room =
      result.state === 'delivered' ? { atLeast: openTo(endpoint) < WINDOW ? 2 : 1, tookMs } : { aheadMs: tookMs };
    await startQueued(deps, endpoint, room).catch((error: unknown) => {
      // Failing here would repeat the activity and use up an attempt. The next attempt starts the queue anyway.
      if (result.state !== 'pending') throw error;
    });
    return result;
  };
}

function send(deps: DeliveryDeps, due: DeliveryWithEndpoint): Promise<PostResult | Signalled> {
  const { event, endpoint } = due;
  if (endpoint.workflow) return signalWorkflow(deps, endpoint.workflow, due);
  return postEvent(deps.sealer, endpoint, event.id, deps.sealer.open(event.sealedBody));
}

async function record(
  { db, firstDeliveryWaitMs }: DeliveryDeps,
  due: DeliveryWithEndpoint,
  sent: PostResult | Signalled,
): Promise<Attempted> {
  const { status, error, result, retryAfterMs } = {
    status: null,
    error: null,
    result: undefined,
    retryAfterMs: 0,
    ...sent,
  };
  const attempt = { at: new Date().toISOString(), status, error, result };
  const summary = error ?? result ?? `Answered ${String(status)}`;

  if (result ?? (status !== null && status >= 200 && status < 300)) {
    await recordAttempt(db, due, attempt, 'delivered', null);
    if (due.event.temporary) await dropTemporaryEvents(db);
    return { state: 'delivered', summary };
  }

  if (status === 410) await disableEndpoint(db, due.endpoint);
  // The jitter keeps a night's deliveries from coming back in one wave.
  const firstWaitMs = firstDeliveryWaitMs * (1 + Math.random() / 10);
  const waitMs =
    status === 410 || due.endpoint.disabled ? null : waitAfter(due.delivery.failures + 1, firstWaitMs, retryAfterMs);
  if (!(await recordAttempt(db, due, attempt, waitMs === null ? 'dead' : 'pending', waitMs)))
    return { state: 'pending', summary, waitMs: 1 };
  return waitMs === null ? { state: 'dead', summary } : { state: 'pending', summary, waitMs: Math.ceil(waitMs) };
}
