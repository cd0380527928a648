import type { Answer } from './post.js';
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

/** For each worker. It is more than the window, since retries come on their own timers and are not counted first. */
const OPEN_PER_ENDPOINT = 2 * WINDOW;

const SETTLED = { state: 'settled', summary: 'Nothing is left to deliver' } as const;

/** Each attempt ends by starting the next in its endpoint's queue, so nothing has to poll. */
export function createDeliverer(deps: DeliveryDeps): (id: string) => Promise<Attempted> {
  const open = new Map<string, number>();
  const openTo = (endpoint: string): number => open.get(endpoint) ?? 0;

  async function attempt(addressed: DeliveryWithEndpoint): Promise<Attempted> {
    const { delivery, endpoint } = addressed;
    if (delivery.state !== 'pending') return SETTLED;
    if (endpoint.paused || openTo(endpoint.id) >= OPEN_PER_ENDPOINT) {
      await requeue(deps.db, [delivery.id]);
      const why = endpoint.paused ? 'paused' : 'busy';
      return { state: 'queued', summary: `Not sent: the endpoint is ${why}. A new run will send it in its turn` };
    }
    open.set(endpoint.id, openTo(endpoint.id) + 1);
    try {
      await markUnderWay(deps.db, delivery.id);
      const answer = endpoint.disabled ? { error: 'The endpoint is disabled' } : await send(deps, addressed);
      return await record(deps, addressed, answer);
    } finally {
      open.set(endpoint.id, openTo(endpoint.id) - 1);
    }
  }

  return async (id) => {
    const addressed = await findDeliveryWithEndpoint(deps.db, id);
    if (!addressed) return SETTLED;
    const endpoint = addressed.endpoint.id;
    const began = Date.now();
    const result = await attempt(addressed);
    const tookMs = Date.now() - began;

    // A success widens the window, for as long as it is Temporal and not the receiver that sets the pace.
    const room =
      result.state === 'delivered' ? { atLeast: openTo(endpoint) < WINDOW ? 2 : 1, tookMs } : { aheadMs: tookMs };
    await startQueued(deps, endpoint, room).catch((error: unknown) => {
      // To repeat the activity would use up an attempt, and this workflow will be back anyway.
      if (result.state !== 'pending') throw error;
    });
    return result;
  };
}

function send(deps: DeliveryDeps, addressed: DeliveryWithEndpoint): Promise<Answer | Signalled> {
  const { event, endpoint } = addressed;
  if (endpoint.workflow) return signalWorkflow(deps, endpoint.workflow, addressed);
  return postEvent(deps.sealer, endpoint, event.id, deps.sealer.open(event.sealedBody));
}

async function record(
  { db, firstDeliveryWaitMs }: DeliveryDeps,
  addressed: DeliveryWithEndpoint,
  answer: Answer | Signalled,
): Promise<Attempted> {
  const { status, error, result, retryAfterMs } = {
    status: null,
    error: null,
    result: undefined,
    retryAfterMs: 0,
    ...answer,
  };
  const attempt = { at: new Date().toISOString(), status, error, result };
  const summary = error ?? result ?? `Answered ${String(status)}`;

  if (result ?? (status !== null && status >= 200 && status < 300)) {
    await recordAttempt(db, addressed, attempt, 'delivered', null);
    if (addressed.event.temporary) await dropTemporaryEvents(db);
    return { state: 'delivered', summary };
  }

  if (status === 410) await disableEndpoint(db, addressed.endpoint);
  // The jitter keeps a night's deliveries from coming back in one wave.
  const firstWaitMs = firstDeliveryWaitMs * (1 + Math.random() / 10);
  const waitMs =
    status === 410 || addressed.endpoint.disabled
      ? null
      : waitAfter(addressed.delivery.failures + 1, firstWaitMs, retryAfterMs);
  if (!(await recordAttempt(db, addressed, attempt, waitMs === null ? 'dead' : 'pending', waitMs)))
    return { state: 'pending', summary, waitMs: 1 };
  return waitMs === null ? { state: 'dead', summary } : { state: 'pending', summary, waitMs: Math.ceil(waitMs) };
}
