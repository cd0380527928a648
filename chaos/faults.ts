/** The ways in which Recurly's API and the application misbehave. */
import { setTimeout as sleep } from 'node:timers/promises';
import { pick, type Random } from '../src/simulator/random.js';
import type { ReceivedEvent, Receiver } from '../src/simulator/receiver.js';
import type { Fault, RecurlySimulator } from '../src/simulator/recurly/simulator.js';

export interface Faults {
  counts: Record<RecurlyFault | 'receiver', number>;
  /** Every delivery that reached the receiver, whatever it answered. */
  offered: ReceivedEvent[];
  end: () => void;
}

type RecurlyFault = '429' | '5xx' | 'slow' | 'cut off';

/** A 429 stops every worker for a while, so it is the rarest. */
const RECURLY_FAULTS: RecurlyFault[] = ['429', '5xx', '5xx', '5xx', 'slow', 'slow', 'slow', 'cut off', 'cut off'];
const SHARE = 0.1;

/** Longer than a local activity may take. */
const SLOWEST_MS = 8000;

/** Beyond this, the backoff would outlast a run. */
const MOST_REFUSALS = 3;

export function injectFaults(simulator: RecurlySimulator, receiver: Receiver, random: Random): Faults {
  const counts = { '429': 0, '5xx': 0, slow: 0, 'cut off': 0, receiver: 0 };
  const offered: ReceivedEvent[] = [];
  let ended = false;

  const shouldFail = (): boolean => !ended && random() < SHARE;
  const faults: Record<RecurlyFault, () => Fault> = {
    '429': () => ({ status: 429, resetInSeconds: 1 }),
    '5xx': () => ({ status: pick([500, 502, 503] as const, random) }),
    slow: () => ({ hold: sleep(random() * SLOWEST_MS, undefined, { ref: false }) }),
    'cut off': () => ({ cutOff: true }),
  };

  simulator.intercept(() => {
    if (!shouldFail()) return undefined;
    const name = pick(RECURLY_FAULTS, random);
    counts[name]++;
    return faults[name]();
  });

  receiver.answer = (event) => {
    offered.push(event);
    if (!shouldFail() || offered.filter(({ id }) => id === event.id).length > MOST_REFUSALS) return { status: 204 };
    counts.receiver++;
    return { status: pick([429, 500, 503], random) };
  };

  return { counts, offered, end: () => void (ended = true) };
}
