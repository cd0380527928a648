/** Both providers count a slower response as a failure. */
const TIMEOUT_MS = 5000;

export interface WebhookResponse {
  status: number;
  body: string;
}

/** Posts a webhook once, as a provider does. Rejects if there is no response within five seconds. */
export async function postWebhook(
  url: string,
  headers: Record<string, string>,
  body: string,
): Promise<WebhookResponse> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal });
  return { status: response.status, body: await response.text() };
}
