/** Sends notifications to the ingress, and drops, repeats or delays some, as a provider can. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../src/dev/fake-providers/random.js';
import type { Acknowledged, Provider } from './observations.js';

export interface Outgoing {
  provider: Provider;
  id: string;
  type: string;
  body: string;
  /** The notification is about a subscription that replaces another. */
  ofReplacement?: boolean;
  /** The notification's account is to be erased, so the store may never list the notification. */
  mayBeErased?: boolean;
}

export interface Sender {
  /** `sent` counts each notification once, and none that was dropped. */
  counts: { sent: number; rebatePay: number; dropped: number; repeated: number; late: number; resent: number };
  acknowledged: Map<string, Acknowledged>;
  /** How many sends have had no 2xx yet. */
  underWay: () => number;
  send: (notifications: Outgoing[]) => void;
  /** Drops, repeats and delays none. Resolves once all are acknowledged. */
  sendPromptly: (notifications: Outgoing[]) => Promise<unknown>;
}

export interface SenderOptions {
  post: (notification: Outgoing) => Promise<{ status: number }>;
  /** Is called when a notification's first copy is due, unless the notification may be erased. */
  onDue: (id: string) => void;
  random: Random;
  signal: AbortSignal;
}

/** The share that is dropped, the share that is repeated, and the share that comes late. */
const FAULT_SHARE = 0.1;
const LATEST_MS = 10_000;

/** Enough to outrun the workers. A failure halves them: a starved development server spends itself on time-outs. */
const MOST_CONNECTIONS = 8;
const PAUSE_AFTER_FAILURE_MS = 300;

export function createSender({ post, onDue, random, signal }: SenderOptions): Sender {
  const counts = { sent: 0, rebatePay: 0, dropped: 0, repeated: 0, late: 0, resent: 0 };
  const acknowledged = new Map<string, Acknowledged>();
  const waiting: (() => void)[] = [];
  let connections = MOST_CONNECTIONS;
  let open = 0;
  let underWay = 0;

  function openConnections(): void {
    for (; open + 1 <= connections && waiting.length > 0; open++) waiting.shift()?.();
  }

  async function attempt(notification: Outgoing): Promise<boolean> {
    await new Promise<void>((resolve) => {
      waiting.push(resolve);
      openConnections();
    });
    const sentAt = Date.now();
    const answer = signal.aborted ? undefined : await post(notification).catch(() => undefined);
    const isTaken = answer?.status === 200;
    connections = isTaken ? Math.min(connections + 0.25, MOST_CONNECTIONS) : Math.max(connections / 2, 1);
    if (!isTaken) await sleep(PAUSE_AFTER_FAILURE_MS, undefined, { ref: false });
    open--;
    openConnections();
    if (!isTaken) return false;
    const { id } = notification;
    acknowledged.set(id, { id, sentAt: Math.max(sentAt, acknowledged.get(id)?.sentAt ?? 0) });
    return true;
  }

  async function sendUntilAcknowledged(notification: Outgoing, delayMs: number, isRepeat = false): Promise<void> {
    underWay++;
    await sleep(delayMs, undefined, { ref: false });
    if (!isRepeat && !notification.mayBeErased) onDue(notification.id);
    while (!(await attempt(notification)) && !signal.aborted) counts.resent++;
    underWay--;
  }

  async function dispatch(notification: Outgoing, fault?: 'dropped' | 'repeated' | 'late'): Promise<void> {
    if (fault) counts[fault]++;
    if (fault === 'dropped') return;
    counts.sent++;
    if (notification.provider === 'rebatepay') counts.rebatePay++;
    const delayMs = (0.3 + 0.7 * random()) * LATEST_MS;
    const sending = sendUntilAcknowledged(notification, fault === 'late' ? delayMs : 0);
    // Half of the repeats race with the original.
    if (fault === 'repeated') void sendUntilAcknowledged(notification, random() < 0.5 ? 0 : delayMs, true);
    await sending;
  }

  return {
    counts,
    acknowledged,
    underWay: () => underWay,
    sendPromptly: (notifications) => Promise.all(notifications.map((each) => dispatch(each))),
    send(notifications) {
      // Any one of them would reveal the replacement, so all are dropped or all are late.
      const shared = random() < 0.5 ? 'dropped' : 'late';
      for (const notification of notifications) {
        // Nothing could make up for one that ReBate Pay never sent.
        const worst = notification.provider === 'recurly' ? 'dropped' : 'late';
        const own = ([worst, 'repeated', 'late'] as const)[Math.floor(random() / FAULT_SHARE)];
        void dispatch(notification, notification.ofReplacement ? shared : own);
      }
    },
  };
}
