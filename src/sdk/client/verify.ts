import { Webhook } from 'standardwebhooks';
import type { BillingEvent } from '../../billing/events.js';
import { parseJson } from '../../runtime/json.js';
import { BillhookError } from './errors.js';

/** A request's headers, from Node or from the Fetch API. */
export type RequestHeaders = Headers | Record<string, string | string[] | undefined>;

const WHICH_SECRET = 'the `secret` that `billhook endpoints add` printed';

export function createVerifier(secret: string | undefined): (body: unknown, headers: RequestHeaders) => BillingEvent {
  let webhook: Webhook | undefined;
  try {
    webhook = secret ? new Webhook(secret.trim()) : undefined;
  } catch {
    throw new BillhookError('misconfigured', `That is not ${WHICH_SECRET}.`);
  }

  return (body, headers) => {
    if (!webhook) throw new BillhookError('misconfigured', `Give createClient ${WHICH_SECRET}.`);
    if (typeof body !== 'string' && !(body instanceof Uint8Array))
      throw new BillhookError('misconfigured', 'Pass the raw body, as text or bytes. No JSON parser may come first.');

    const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
    const named = Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), String(value ?? '')]));
    const text = typeof body === 'string' ? body : new TextDecoder().decode(body);
    try {
      const event = webhook.verify(text, named) as BillingEvent;
      // A large number in an access document is a limit. In a provider's data it may be an id, which must keep its
      // digits.
      const exact = event.type === 'access.changed' ? event : parseJson(text, String);
      return { id: named['webhook-id'], ...(exact as object) } as BillingEvent;
    } catch (error) {
      throw new BillhookError('invalid_signature', `${(error as Error).message}. Is the secret this endpoint's?`);
    }
  };
}
