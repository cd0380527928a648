import type { z } from 'zod';
import { Failure, toFailure } from '../../runtime/failure.js';
import { SECOND } from '../../billing/time.js';
import { parseJson } from '../../runtime/json.js';
import { deliveriesReply, endpointReply, endpointsReply, type Delivery, type Endpoint } from './assumptions.js';

export interface RebatePay {
  register: (url: string, events: string[]) => Promise<z.infer<typeof endpointReply>>;
  /** Empty if ReBate Pay does not list endpoints in the way that billhook assumes. */
  endpoints: () => Promise<Endpoint[]>;
  deliveries: () => Promise<Delivery[]>;
  /** Asks for one more attempt. Repeating the call with the same key does not cause another. */
  redeliver: (deliveryId: string, idempotencyKey: string) => Promise<void>;
}

export function connectRebatePay(baseUrl: string, apiKey: string): RebatePay {
  async function call(
    method: string,
    path: string,
    headers: Record<string, string> = {},
    body?: object,
  ): Promise<Response> {
    const response = await fetch(`${baseUrl}/api/${path}`, {
      method,
      headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json', ...headers },
      body: body && JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(15 * SECOND),
    }).catch((error: unknown) => {
      throw new Failure(
        'rebatepay_unreachable',
        `ReBate Pay could not be reached (${toFailure(error).message}). Check REBATEPAY_API_URL.`,
      );
    });
    if (response.ok) return response;
    await response.body?.cancel();
    const cure =
      response.status === 401 || response.status === 403
        ? ' Check REBATEPAY_API_KEY, and that it has the scope webhooks:write.'
        : '';
    throw new Failure('rebatepay_error', `ReBate Pay answered ${response.status}.${cure}`, {
      permanent: [404, 405, 409, 410, 422].includes(response.status),
    });
  }

  async function read<Shape extends z.ZodType>(shape: Shape, response: Response): Promise<z.infer<Shape>> {
    const parsed = shape.safeParse(
      await response
        .text()
        .then(parseJson)
        .catch(() => undefined),
    );
    if (parsed.success) return parsed.data;
    throw new Failure('rebatepay_reply', "ReBate Pay's reply does not have the shape that billhook assumes.");
  }

  return {
    register: async (url, events) => read(endpointReply, await call('POST', 'WebhookEndpoint', {}, { url, events })),
    async endpoints() {
      try {
        return await read(endpointsReply, await call('GET', 'WebhookEndpoint'));
      } catch (error) {
        const { code, permanent } = toFailure(error);
        if (permanent || code === 'rebatepay_reply') return [];
        throw error;
      }
    },
    deliveries: async () => read(deliveriesReply, await call('GET', 'WebhookDelivery')),
    async redeliver(deliveryId, idempotencyKey) {
      const response = await call('POST', `WebhookDelivery/${encodeURIComponent(deliveryId)}/Retry`, {
        'idempotency-key': idempotencyKey,
      });
      await response.body?.cancel();
    },
  };
}
