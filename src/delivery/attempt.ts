/** Makes one attempt at a delivery, and decides what becomes of the delivery. */
import { log } from '@temporalio/activity';
import { waitAfter } from '../billing/delivery.js';
import { toFailure } from '../runtime/failure.js';
import type { Attempted, DueDelivery } from '../store/delivery-queue.js';
import type { StoredEndpoint } from '../store/endpoints.js';
import type { Deps } from './deps.js';
import type { Sent } from './post.js';
import { posterFor } from './send.js';
import { signalWorkflow } from './signal.js';

export interface DeliveryDeps extends Deps {
  firstDeliveryWaitMs: number;
  /** Aborts when the worker begins to stop. */
  stopping?: AbortSignal;
  /** How long the activity waits for more events once the queue is empty. */
  lingerMs?: number;
}

/**
 * These answers, and no answer, slow the requests down. After a 410, that keeps the rest of the batch back until the
 * endpoint has been read again.
 */
const OVERLOADED = [null, 410, 429, 502, 503, 504];

/** Never rejects, so that one delivery cannot stop the others. */
export type Attempter = (due: DueDelivery) => Promise<Attempted>;

export function attempterFor(deps: DeliveryDeps, endpoint: StoredEndpoint): Attempter {
  const { sealer, firstDeliveryWaitMs } = deps;
  const { workflow, disabled, retries } = endpoint;
  const post = posterFor(sealer, endpoint);

  async function send({ id, event, sealedBody }: DueDelivery): Promise<Sent> {
    if (disabled) return { error: 'The endpoint is disabled' };
    return workflow ? signalWorkflow(deps, { ...endpoint, workflow }, id) : post(event, sealer.open(sealedBody));
  }

  return async (due) => {
    try {
      const { ok, status = null, error = null, result, retryAfterMs } = await send(due);
      const attempt = { at: new Date().toISOString(), status, error, result };
      if (ok) return { due, attempt, outcome: 'delivered', waitMs: null };

      // The jitter keeps a night's deliveries from coming back in one wave.
      const firstWaitMs = firstDeliveryWaitMs * (1 + Math.random() / 10);
      const waitMs = status === 410 || disabled ? null : waitAfter(due.failures + 1, firstWaitMs, retryAfterMs);
      const outcome = OVERLOADED.includes(status) && !disabled ? 'overloaded' : 'refused';
      const failure = error ?? `Answered ${String(status)}`;
      return { due, attempt, outcome, waitMs, failure, goneAt: status === 410 ? retries : undefined };
    } catch (error) {
      const { code, message: failure } = toFailure(error);
      if (code !== 'incomplete') log.warn('A delivery could not be attempted, and stays in its queue', { error });
      // The cause may last for days, and each wait costs Temporal a timer and an activity. The default comes to 30 s.
      return { due, attempt: null, outcome: 'overloaded', waitMs: 6 * firstDeliveryWaitMs, failure };
    }
  };
}
