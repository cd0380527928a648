import { condition, setCurrentDetails, setHandler } from '@temporalio/workflow';
import { asText } from './markdown.js';
import { retrySignal } from './messages.js';
import { attemptDelivery } from './proxies.js';

/**
 * Each event and endpoint has its own workflow, so that no delivery waits for another's backoff. The store counts the
 * attempts. A run that finds its endpoint busy ends as `queued`, and a new run is started when there is room.
 */
export async function deliverEvent(deliveryId: string): Promise<string> {
  let retriesAsked = 0;
  setHandler(retrySignal, () => {
    retriesAsked++;
  });

  for (let attempt = 1; ; attempt++) {
    const answered = retriesAsked;
    const isRetryAsked = (): boolean => retriesAsked > answered;
    const result = await attemptDelivery(`Attempt ${attempt}`, deliveryId);
    const summary = asText(result.summary);
    setCurrentDetails(`**${result.state}** after attempt ${attempt}. ${summary}.`);

    if (result.state === 'pending')
      await condition(isRetryAsked, result.waitMs, { summary: `${summary}; waiting to try again` });
    else if (!isRetryAsked()) return result.state;
  }
}
