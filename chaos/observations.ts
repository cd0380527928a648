/** What a run saw, as an outsider sees it. The oracle knows nothing else. */
import type { ReceivedEvent } from '../src/simulator/receiver.js';
import type { Truth } from '../src/simulator/recurly/truth.js';

export type { ReceivedEvent, Truth };

/** An account's truth from `at`, in epoch milliseconds, until its next change. */
export interface TruthSince {
  at: number;
  truth: Truth;
}

/** The parts of an access document that can be checked. */
export interface Answer extends Truth {
  sequence: number;
  subscriptions: (Truth['subscriptions'][number] & { checkedAt: string })[];
}

export interface Observations {
  installedAt: number;
  /** For each account, oldest first, from its first purchase. */
  histories: Map<string, TruthSince[]>;
  /** Recurly's ids of the notifications that were answered 2xx. */
  acknowledged: string[];
  /** What the API lists. An id holds Recurly's. */
  recorded: { id: string; state: string; failure: string | null }[];
  /** What the API says of each account at the end. */
  answers: Map<string, Answer>;
  /** Every delivery that reached the receiver, whatever it answered. */
  offered: ReceivedEvent[];
  /** Those that it answered 2xx. */
  accepted: ReceivedEvent[];
}

export interface Violation {
  kind: 'notification' | 'answer' | 'receiver' | 'two ids' | 'reported twice' | 'lost access' | 'crash';
  detail: string;
}
