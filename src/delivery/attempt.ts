import { Webhook } from 'standardwebhooks';
import type { StoreDeps } from '../store/account-transaction.js';
import { Failure } from '../failure.js';
import { post, type Answer } from './post.js';
import { waitAfter } from '../billing/delivery.js';
import { findPendingDelivery, recordAttempt, type PendingDelivery } from '../store/deliveries.js';
import { setDisabled } from '../store/endpoints.js';

export interface DeliveryDeps extends StoreDeps {
  firstDeliveryWaitMs: number;
}

export type Attempted =
  { state: 'delivered' | 'dead' | 'settled'; summary: string } | { state: 'pending'; summary: string; waitMs: number };

/** For each worker. An endpoint that hangs holds this many activity slots and no more, so it delays nothing else. */
const IN_FLIGHT_PER_ENDPOINT = 20;

export function createDeliverer(deps: DeliveryDeps): (id: string) => Promise<Attempted> {
  const inFlight = new Map<string, number>();
  const count = (endpoint: string, by: number): unknown => inFlight.set(endpoint, (inFlight.get(endpoint) ?? 0) + by);

  return async (id) => {
    const pending = await findPendingDelivery(deps.db, id);
    if (!pending) return { state: 'settled', summary: 'Nothing is left to deliver' };
    const endpoint = pending.endpoint.id;
    if ((inFlight.get(endpoint) ?? 0) >= IN_FLIGHT_PER_ENDPOINT)
      throw new Failure('endpoint_busy', 'The endpoint has not answered its earlier deliveries yet.');
    count(endpoint, 1);
    try {
      return await record(
        deps,
        pending,
        pending.endpoint.disabled ? { error: 'The endpoint is disabled' } : await send(deps, pending),
      );
    } finally {
      count(endpoint, -1);
    }
  };
}

function send({ sealer }: DeliveryDeps, { event, endpoint }: PendingDelivery): Promise<Answer> {
  const body = sealer.open(event.sealedBody);
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'billhook',
    'webhook-id': event.id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(sealer.open(endpoint.sealedSecret)).sign(event.id, now, body),
  };
  return post(new URL(sealer.open(endpoint.sealedUrl)), headers, body);
}

async function record(
  { db, firstDeliveryWaitMs }: DeliveryDeps,
  pending: PendingDelivery,
  answer: Answer,
): Promise<Attempted> {
  const { status, error, retryAfterMs } = { status: null, error: null, retryAfterMs: 0, ...answer };
  const attempt = { at: new Date().toISOString(), status, error };
  const summary = error ?? `Answered ${String(status)}`;

  if (status !== null && status >= 200 && status < 300) {
    await recordAttempt(db, pending, attempt, 'delivered', null);
    return { state: 'delivered', summary };
  }

  if (status === 410) await setDisabled(db, pending.endpoint.id, true);
  // The jitter keeps a night's deliveries from coming back in one wave.
  const firstWaitMs = firstDeliveryWaitMs * (1 + Math.random() / 10);
  const waitMs =
    status === 410 || pending.endpoint.disabled
      ? null
      : waitAfter(pending.delivery.failures + 1, firstWaitMs, retryAfterMs);
  await recordAttempt(db, pending, attempt, waitMs === null ? 'dead' : 'pending', waitMs);
  return waitMs === null ? { state: 'dead', summary } : { state: 'pending', summary, waitMs: Math.ceil(waitMs) };
}
