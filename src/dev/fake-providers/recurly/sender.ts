import { createHmac } from 'node:crypto';
import { postWebhook, type WebhookResponse } from '../post.js';
import { shuffled, type Random } from '../random.js';
import type { RecurlyNotification } from './records.js';

export interface Mischief {
  random?: Random;
  /** The probability that a notification which is not dropped is sent twice. */
  repeat?: number;
  /** The probability that a notification is never sent. */
  drop?: number;
  shuffle?: boolean;
}

export interface RecurlySender {
  send: (notification: RecurlyNotification) => Promise<WebhookResponse>;
  /** Sends one at a time, in the planned order. */
  sendAll: (
    notifications: readonly RecurlyNotification[],
    mischief?: Mischief,
  ) => Promise<{ sent: (WebhookResponse & { notification: RecurlyNotification })[]; dropped: RecurlyNotification[] }>;
}

/** The value of the `recurly-signature` header. */
export function signRecurly(secret: string, body: string, atMs: number): string {
  return `${atMs},${createHmac('sha256', secret).update(`${atMs}.${body}`).digest('hex')}`;
}

export function recurlyHeaders(secret: string, { id, body }: RecurlyNotification): Record<string, string> {
  return {
    'content-type': 'application/json',
    'recurly-notification-id': id,
    'recurly-signature': signRecurly(secret, body, Date.now()),
  };
}

export function planSends<T>(notifications: readonly T[], mischief: Mischief = {}): { sends: T[]; dropped: T[] } {
  const { random = Math.random, repeat = 0, drop = 0, shuffle = false } = mischief;
  for (const [name, probability] of Object.entries({ repeat, drop })) {
    if (!(probability >= 0 && probability <= 1)) throw new Error(`${name} must be from 0 to 1, not ${probability}.`);
  }
  const sends: T[] = [];
  const dropped: T[] = [];
  for (const notification of notifications) {
    if (random() < drop) dropped.push(notification);
    else if (random() < repeat) sends.push(notification, notification);
    else sends.push(notification);
  }
  return { sends: shuffle ? shuffled(sends, random) : sends, dropped };
}

/** `url` is the whole webhook URL. */
export function createRecurlySender({ url, secret }: { url: string; secret: string }): RecurlySender {
  const send = (notification: RecurlyNotification): Promise<WebhookResponse> =>
    postWebhook(url, recurlyHeaders(secret, notification), notification.body);

  return {
    send,
    async sendAll(notifications, mischief) {
      const { sends, dropped } = planSends(notifications, mischief);
      const sent = [];
      for (const notification of sends) sent.push({ notification, ...(await send(notification)) });
      return { sent, dropped };
    },
  };
}
