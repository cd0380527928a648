/** Moves billing time from one deadline to the next. */
import { SECOND, type Clock } from '../../billing/time.js';

export interface SimulatedClock extends Clock {
  playedTo: number;
}

/** Something that has deadlines in billing time: the simulated Recurly, billhook itself, or the user's workflows. */
export interface Deadlines {
  /** The earliest deadline that has not been played, or `Infinity`. */
  next: () => number | Promise<number>;
  /** Plays every deadline up to this time, and returns once all that follows from them has happened. */
  play: (at: number) => Promise<void>;
}

const LONGEST_ADVANCE = 10 * SECOND;

/** Recurly's times are whole seconds, so a step is taken at a whole second. */
export const wholeSecond = (time: number): number => Math.floor(time / SECOND) * SECOND;

/**
 * Plays the deadlines of the next `ms` in order. Deadlines of the same moment go in the order of `sources`. Each is
 * played at its own time, however much real time the playing takes, so the outcome does not depend on the machine or on
 * how a span is split. Returns the milliseconds that are left if the real time for one request runs out, and otherwise 0.
 */
export async function playDeadlines(
  clock: SimulatedClock,
  ms: number,
  sources: Deadlines[],
  realTime: () => number = Date.now,
): Promise<number> {
  const [began, wanted] = [realTime(), clock.aheadMs + ms];
  for (;;) {
    const times = await Promise.all(sources.map(async ({ next }) => next()));
    const first = Math.min(...times);
    if (first > began + wanted) break;
    if (realTime() > began + LONGEST_ADVANCE) return Math.max(1, wanted - clock.aheadMs);
    clock.aheadMs = Math.max(clock.aheadMs, Math.ceil(first - realTime()));
    clock.playedTo = Math.max(clock.playedTo, first);
    await sources[times.indexOf(first)]?.play(clock.playedTo);
  }
  clock.aheadMs = wanted;
  clock.playedTo = Math.max(clock.playedTo, wholeSecond(began + wanted));
  return 0;
}
