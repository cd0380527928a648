/** Sends notifications to the ingress, and drops, repeats or delays some, as Recurly can. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../src/simulator/random.js';
import type { RecurlyNotification } from '../src/simulator/recurly/records.js';
import type { Answer } from '../src/simulator/recurly/sender.js';
import type { StepNotifications } from './customers.js';

export interface Sender {
  counts: { made: number; dropped: number; repeated: number; late: number; resent: number };
  acknowledged: Set<string>;
  /** How many sends have had no 2xx yet. */
  underWay: () => number;
  send: (step: StepNotifications) => void;
}

/** The share that is dropped, the share that is repeated, and the share that comes late. */
const FAULT_SHARE = 0.1;
const LATEST_MS = 10_000;
const MOST_ATTEMPTS = 100;

/** Spread out, so that an outage's resends do not come back as one wave. */
const resendAfterMs = (attempt: number): number => Math.min(attempt, 4) * 2000 * (0.5 + Math.random());

export function createSender(
  send: (notification: RecurlyNotification) => Promise<Answer>,
  random: Random,
  signal: AbortSignal,
): Sender {
  const counts = { made: 0, dropped: 0, repeated: 0, late: 0, resent: 0 };
  const acknowledged = new Set<string>();
  let underWay = 0;

  async function sendUntilAcknowledged(notification: RecurlyNotification, delayMs: number): Promise<void> {
    underWay++;
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      await sleep(attempt === 0 ? delayMs : resendAfterMs(attempt), undefined, { ref: false });
      if (signal.aborted) return;
      if (attempt > 0) counts.resent++;
      const answer = await send(notification).catch(() => undefined);
      if (answer?.status !== 200) continue;
      acknowledged.add(notification.id);
      underWay--;
      return;
    }
  }

  function dispatch(notification: RecurlyNotification, fault: 'dropped' | 'repeated' | 'late' | undefined): void {
    const delayMs = (0.3 + 0.7 * random()) * LATEST_MS;
    counts.made++;
    if (fault) counts[fault]++;
    if (fault !== 'dropped') void sendUntilAcknowledged(notification, fault === 'late' ? delayMs : 0);
    // Half of the repeats race with the original.
    if (fault === 'repeated') void sendUntilAcknowledged(notification, random() < 0.5 ? 0 : delayMs);
  }

  return {
    counts,
    acknowledged,
    underWay: () => underWay,
    send({ notifications, ofReplacement }) {
      // Any one of them would reveal the replacement, so all are dropped or all are late.
      const shared = random() < 0.5 ? 'dropped' : 'late';
      for (const notification of ofReplacement) dispatch(notification, shared);
      for (const notification of notifications)
        dispatch(notification, (['dropped', 'repeated', 'late'] as const)[Math.floor(random() / FAULT_SHARE)]);
    },
  };
}
