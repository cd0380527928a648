import { condition, continueAsNew, setCurrentDetails, setHandler } from '@temporalio/workflow';
import { reasonOf } from './failures.js';
import { historyIsLong } from './history.js';
import { asText } from './markdown.js';
import { wakeSignal } from './messages.js';
import { sendQueue } from './proxies.js';

const ENDS_AFTER_IDLE_MS = 60_000;

/**
 * Each endpoint that has events to send has one of these workflows. The queue itself is in the store. The workflow has
 * an activity send what is due, and then sleeps until the next attempt is due or a commit wakes it.
 */
export async function endpointQueue(endpoint: string, lastFailure: string | null = null): Promise<void> {
  let wakes = 0;
  setHandler(wakeSignal, () => {
    wakes++;
  });
  const show = (queue: string): void =>
    setCurrentDetails(lastFailure ? `${queue}\n\nLast failure: ${asText(lastFailure)}` : queue);

  while (!historyIsLong()) {
    wakes = 0;
    show("**Sending.** The activity's heartbeat has the length of the queue, and any newer failure.");
    const report = await sendQueue('Send the events that are due', endpoint).catch(reasonOf);
    lastFailure = typeof report === 'string' ? report : (report.lastFailure ?? lastFailure);
    if (typeof report === 'string' || report.nextInMs === 0) continue;

    const { pending, paused, nextInMs } = report;
    const idle = paused ? 'The endpoint is paused' : 'Waiting for more events';
    const summary = nextInMs ? `The next attempt is at ${new Date(Date.now() + nextInMs).toISOString()}` : idle;
    show(`**${pending} pending.** ${summary}.`);
    await condition(() => wakes > 0, nextInMs ?? ENDS_AFTER_IDLE_MS, { summary });
    if (nextInMs === null && wakes === 0) return;
  }
  return continueAsNew<typeof endpointQueue>(endpoint, lastFailure);
}
