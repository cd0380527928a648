import { EVENT_TYPES } from '../../../providers/rebatepay/event-types.js';
import { createRebatePaySender, newId, type RebatePayNotification } from './sender.js';

export interface Endpoint {
  id: string;
  url: string;
  events: readonly string[];
  signingSecret: string;
}

export interface Delivery {
  id: string;
  endpointId: string;
  eventId: string;
  eventType: string;
  status: 'succeeded' | 'dead_letter';
}

/** ReBate Pay's side of webhooks: endpoints, events and deliveries. */
export interface Webhooks {
  endpoints: Endpoint[];
  events: Map<string, RebatePayNotification>;
  deliveries: Delivery[];
  /** Subscribes to every documented type unless given a list. */
  addEndpoint: (url: string, events?: readonly string[]) => Endpoint;
  /** Tries each subscribed endpoint once. A failure is dead-lettered at once, with no backoff to wait through. */
  emit: (notification: RebatePayNotification) => Promise<Delivery[]>;
  /** Logs a dead letter for each subscribed endpoint, and sends nothing. */
  deadLetter: (notification: RebatePayNotification) => Delivery[];
  /** Sends a logged delivery again, under the same id. Returns undefined if the id is unknown. */
  retry: (deliveryId: string) => Promise<Delivery> | undefined;
}

export function createWebhooks(): Webhooks {
  const endpoints: Endpoint[] = [];
  const events = new Map<string, RebatePayNotification>();
  const deliveries: Delivery[] = [];
  const attempts = new Map<string, () => Promise<Delivery>>();

  function createDeliveries(
    notification: RebatePayNotification,
  ): { delivery: Delivery; attempt: () => Promise<Delivery> }[] {
    const { id: eventId, type: eventType } = notification;
    events.set(eventId, notification);
    return endpoints
      .filter((endpoint) => endpoint.events.includes(eventType))
      .map(({ id: endpointId, url, signingSecret: secret }) => {
        const delivery: Delivery = { id: newId('wda'), endpointId, eventId, eventType, status: 'dead_letter' };
        const attempt = async (): Promise<Delivery> => {
          const answer = await createRebatePaySender({ url, secret })
            .send(notification, delivery.id)
            .catch(() => undefined);
          delivery.status = answer && answer.status < 300 ? 'succeeded' : 'dead_letter';
          return delivery;
        };
        attempts.set(delivery.id, attempt);
        return { delivery, attempt };
      });
  }

  function log(finished: Delivery[]): Delivery[] {
    deliveries.push(...finished);
    return finished;
  }

  return {
    endpoints,
    events,
    deliveries,
    addEndpoint(url, types = EVENT_TYPES) {
      const endpoint = { id: newId('whe'), url, events: types, signingSecret: newId('whsec') };
      endpoints.push(endpoint);
      return endpoint;
    },
    emit: async (notification) =>
      log(await Promise.all(createDeliveries(notification).map(({ attempt }) => attempt()))),
    deadLetter(notification) {
      const letters = createDeliveries(notification).map(({ delivery }) => delivery);
      if (letters.length === 0) throw new Error(`No endpoint takes ${notification.type}. Call addEndpoint first.`);
      return log(letters);
    },
    retry: (deliveryId) => attempts.get(deliveryId)?.(),
  };
}
