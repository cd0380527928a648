import type { Context } from 'koa';
import { providers, type Provider } from '../../billing/model.js';
import { Failure } from '../../runtime/failure.js';
import { KEY_UNCONFIRMED } from '../../runtime/seal.js';
import { workflowIds } from '../../../workflows/messages.js';
import type { ProcessDeps } from '../config/process.js';
import type { Metrics } from '../../runtime/telemetry.js';
import { createBodyReader } from './body.js';
import type { Admitted, Gate } from '../../providers/verify/gate.js';
import { ANSWER_WITHIN_MS, MAX_IN_FLIGHT } from '../../providers/verify/limits.js';
import { definitions } from '../../providers/index.js';
import { notificationCauses, WebhookRefusal, toRefusal } from '../../providers/verify/refusal.js';
import { askTemporal, startNotificationWorkflow, temporalUnavailable } from './temporal.js';

export interface IngressDependencies extends ProcessDeps {
  /** Reads the key record now, for a sealer that refuses to seal because its last check is too old. */
  confirmKey: () => Promise<void>;
}

type Receiver = (provider: Provider, context: Context) => Promise<void>;

/** Takes a notification from the socket to Temporal, and counts and logs the outcome. */
export function createReceiver(dependencies: IngressDependencies): Receiver {
  const { settings, client, sealer, confirmKey, metrics, log, state } = dependencies;
  const gates = Object.fromEntries(providers.map((name) => [name, definitions[name].gate(settings, sealer)])) as Record<
    Provider,
    Gate
  >;
  const readBody = createBodyReader();
  let inFlight = 0;
  startAtZero(metrics);

  async function receive(provider: Provider, context: Context, peer: string): Promise<Admitted & { outcome: string }> {
    const receivedAt = Date.now();
    const admit = gates[provider]({ peer, header: (name) => context.get(name) || undefined, receivedAt });
    const body = await readBody(context.req, receivedAt);
    let admitted = unlessKeyUnconfirmed(() => admit(body));
    // Until the ingress has read the Schedule, its key may be the wrong one, and its digests may differ from the workers'.
    if (!state.checked) throw temporalUnavailable();
    // Only verified requests count towards this limit.
    if (inFlight >= MAX_IN_FLIGHT) {
      throw new WebhookRefusal('overloaded', `${MAX_IN_FLIGHT} notifications are being received already. Try again.`);
    }
    inFlight++;
    try {
      const deadline = receivedAt + ANSWER_WITHIN_MS;
      if (!admitted) {
        // After an outage or a suspension, the first notification need not wait for the next regular check.
        await askTemporal(client, deadline, confirmKey);
        admitted = admit(body);
      }
      return { ...admitted, outcome: await startNotificationWorkflow(client, admitted, deadline) };
    } finally {
      inFlight--;
    }
  }

  return async (provider, context) => {
    const stopTimer = metrics.acknowledgeSeconds.startTimer({ provider });
    const peer = context.socket.remoteAddress ?? '';
    function count(outcome: string): object {
      metrics.notifications.inc({ provider, outcome });
      return { provider, outcome, ms: Math.round(stopTimer() * 1000) };
    }

    try {
      const { notification, outcome } = await receive(provider, context, peer);
      const workflowId = workflowIds.notification(notification);
      const account = notification.account?.label;
      log.info({ ...count(outcome), type: notification.type, account, workflowId }, 'Notification received');
      context.body = { status: outcome, workflowId };
    } catch (error) {
      const refusal = toRefusal(error);
      const { status, cause } = refusal;
      metrics.refusals.inc({ provider, cause });
      const line = { ...count('refused'), status, cause, peer, error: refusal.origin ?? refusal };
      log[refusal.origin ? 'error' : 'warn'](line, 'Notification refused');
      throw refusal;
    }
  };
}

/** A gate seals only after it has verified the request, so `undefined` also means that the request is genuine. */
function unlessKeyUnconfirmed(admit: () => Admitted): Admitted | undefined {
  try {
    return admit();
  } catch (error) {
    if (error instanceof Failure && error.code === KEY_UNCONFIRMED) return undefined;
    throw error;
  }
}

// A series that appears only with its first count hides that count from `rate()`, and so from alerts.
function startAtZero({ notifications, refusals, acknowledgeSeconds }: Metrics): void {
  for (const provider of providers) {
    for (const outcome of ['accepted', 'duplicate', 'refused']) notifications.inc({ provider, outcome }, 0);
    for (const cause of notificationCauses) refusals.inc({ provider, cause }, 0);
    acknowledgeSeconds.zero({ provider });
  }
}
