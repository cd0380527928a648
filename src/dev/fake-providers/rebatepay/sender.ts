import { createHmac, randomBytes } from 'node:crypto';
import { stringifyJson } from '../../../runtime/json.js';
import { postWebhook, type WebhookResponse } from '../post.js';

export interface RebatePayNotification {
  id: string;
  type: string;
  /** JSON. */
  body: string;
}

export interface RebatePaySender {
  send: (notification: RebatePayNotification, deliveryId?: string) => Promise<WebhookResponse>;
}

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`;
}

/** ReBate Pay documents only the body's `id`, so the other fields are assumed. A `bigint` is sent as a number. */
export function rebatePayNotification(
  type: string,
  data: object,
  { id = newId('evt'), createdAt = new Date() }: { id?: string | bigint; createdAt?: string | Date } = {},
): RebatePayNotification {
  return { id: String(id), type, body: stringifyJson({ id, type, createdAt, data }) ?? '' };
}

/** The value of the `X-RebatePay-Signature` header. */
export function signRebatePay(secret: string, body: string, atMs: number): string {
  const seconds = Math.floor(atMs / 1000);
  return `t=${seconds},v1=${createHmac('sha256', secret).update(`${seconds}.${body}`).digest('hex')}`;
}

/** `url` is the whole webhook URL. */
export function createRebatePaySender({ url, secret }: { url: string; secret: string }): RebatePaySender {
  return {
    send({ id, type, body }, deliveryId = newId('wda')) {
      const headers = {
        'Content-Type': 'application/json',
        'X-RebatePay-Signature': signRebatePay(secret, body, Date.now()),
        'X-RebatePay-Event-Id': id,
        'X-RebatePay-Delivery-Id': deliveryId,
        'X-RebatePay-Event-Type': type,
      };
      return postWebhook(url, headers, body);
    },
  };
}
