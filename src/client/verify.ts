import { Webhook } from 'standardwebhooks';
import type { BillingEvent } from '../billing/events.js';
import { BillhookError } from './errors.js';

/** Node's, or the Fetch API's. */
export type RequestHeaders = Headers | Record<string, string | string[] | undefined>;

export function verifyEvent(secret: string | undefined, body: unknown, headers: RequestHeaders): BillingEvent {
  if (!secret)
    throw new BillhookError('misconfigured', 'Pass `secret` to createClient: `billhook endpoints add` printed it.');
  if (typeof body !== 'string' && !(body instanceof Uint8Array))
    throw new BillhookError('misconfigured', 'Pass the raw body, as text or bytes. No JSON parser may come first.');

  const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
  const named = Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), String(value ?? '')]));
  const webhook = new Webhook(secret);
  try {
    const event = webhook.verify(typeof body === 'string' ? body : new TextDecoder().decode(body), named);
    return { id: named['webhook-id'], ...(event as object) } as BillingEvent;
  } catch (error) {
    throw new BillhookError('invalid_signature', `The event is not billhook's: ${(error as Error).message}.`);
  }
}
