import type { AccessDocument } from '../../billing/model.js';
import { BillhookError } from './errors.js';

/** Any failure but billhook's own refusal counts as an outage: a proxy answers 404 or 502 while billhook restarts. */
export async function requestDocument(
  method: 'GET' | 'POST',
  url: URL,
  token: string,
  timeoutMs: number,
): Promise<AccessDocument> {
  const unavailable = (why: string, cause?: unknown): BillhookError =>
    new BillhookError('unavailable', `billhook at ${url.origin} ${why}`, { cause });

  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${token}` },
    redirect: 'manual',
    signal: AbortSignal.timeout(timeoutMs),
  }).catch((error: unknown) => {
    throw unavailable(`could not be reached, or took over ${timeoutMs} ms.`, error);
  });
  const body = Object(await response.json().catch(() => undefined)) as Record<string, unknown>;
  const detail = typeof body.detail === 'string' ? body.detail : 'That is not its answer: is the URL right?';

  if (response.ok && typeof body.access === 'boolean' && body.features) return body as unknown as AccessDocument;
  if (response.status === 401 || response.status === 403)
    throw new BillhookError('misconfigured', `billhook at ${url.origin} refuses the token. Pass BILLHOOK_APP_TOKEN.`);
  if (body.code === 'invalid_request') throw new BillhookError('invalid_account', detail);
  if (body.code === 'no_route')
    throw new BillhookError('misconfigured', "The URL must be the address of billhook's API, without /v1.");
  throw unavailable(`answered ${response.status}. ${detail}`);
}
