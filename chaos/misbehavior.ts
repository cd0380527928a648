/** The ways in which Recurly's API and the receiver misbehave. */
import { setTimeout as sleep } from 'node:timers/promises';
import { pick, type Random } from '../src/dev/fake-providers/random.js';
import type { ReceivedEvent, Receiver } from '../src/dev/fake-providers/receiver.js';
import type { Fault, RecurlySimulator } from '../src/dev/fake-providers/recurly/simulator.js';

export interface Misbehavior {
  counts: Record<RecurlyFault | 'receiver', number>;
  /** Every delivery that reached the receiver, whatever it answered. */
  offered: ReceivedEvent[];
  end: () => void;
}

/** Recurly is slow to answer about this account, which has no subscription. */
export const SLOW_ACCOUNT = 'slow-visitor';

/** A 429 or an outage stops every worker for a while, so they are the rarest. */
const WEIGHTS = { '429': 2, outage: 1, '5xx': 9, slow: 9, 'cut off': 6 };
type RecurlyFault = keyof typeof WEIGHTS;
const RECURLY_FAULTS = Object.entries(WEIGHTS).flatMap(([name, weight]) =>
  Array<RecurlyFault>(weight).fill(name as RecurlyFault),
);
const SHARE = 0.05;

/** Longer than a local activity may take. */
const SLOWEST_MS = 8000;
const OUTAGE_MS = 2000;

/** Otherwise the import would be over before anything could happen during it. */
const IMPORT_PAGE_MS = 4000;

/** Beyond this, the backoff would outlast a run. */
const MOST_REFUSALS = 3;

export function misbehave(simulator: RecurlySimulator, receiver: Receiver, random: Random): Misbehavior {
  const counts = { '429': 0, outage: 0, '5xx': 0, slow: 0, 'cut off': 0, receiver: 0 };
  const offered: ReceivedEvent[] = [];
  let ended = false;
  let downUntil = 0;
  let importPages = 3;

  const shouldFail = (): boolean => !ended && random() < SHARE;
  const wait = (ms: number): Promise<void> => sleep(ms, undefined, { ref: false });
  const faults: Record<RecurlyFault, () => Fault> = {
    '429': () => ({ status: 429, resetInSeconds: 1 }),
    outage() {
      downUntil = Date.now() + OUTAGE_MS;
      return { status: 503 };
    },
    '5xx': () => ({ status: pick([500, 502, 503] as const, random) }),
    slow: () => ({ hold: wait(random() * SLOWEST_MS) }),
    'cut off': () => ({ cutOff: true }),
  };

  simulator.intercept(({ path, query }) => {
    if (Date.now() < downUntil) return { status: 503 };
    if (path.includes(SLOW_ACCOUNT)) return { hold: wait(SLOWEST_MS) };
    const listsAll = path === '/subscriptions' && query.sort === 'updated_at' && !query.begin_time;
    if (listsAll && importPages-- > 0) return { hold: wait(IMPORT_PAGE_MS) };
    if (!shouldFail()) return undefined;
    const name = pick(RECURLY_FAULTS, random);
    counts[name]++;
    return faults[name]();
  });

  receiver.answer = async (event) => {
    offered.push(event);
    if (!shouldFail() || offered.filter(({ id }) => id === event.id).length > MOST_REFUSALS) return { status: 204 };
    counts.receiver++;
    await wait(random() * 3000);
    return { status: pick([429, 500, 503], random) };
  };

  return { counts, offered, end: () => void (ended = true) };
}
