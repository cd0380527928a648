import { setTimeout as sleep } from 'node:timers/promises';

/** How long to pause, given the time waited so far and the time that the last check took. */
type Pause = (waitedMs: number, checkMs: number) => number;

/** A simulated year is dozens of waits in a row, so each pause is a small part of the time waited so far. */
const briefly: Pause = (waitedMs) => Math.min(20 + waitedMs / 20, 400);
/** A slow check is repeated less often, since it competes for the processor with the work that it waits for. */
const sparingly: Pause = (waitedMs, checkMs) => Math.max(Math.min(25 + waitedMs / 2, 400), Math.min(5 * checkMs, 1000));

/** Returns the first truthy result of `check`, or `undefined` after the limit. An error from `check` ends the wait. */
export async function poll<Value>(
  check: () => Promise<Value>,
  limitMs: number,
  pause = briefly,
): Promise<Value | undefined> {
  const began = Date.now();
  for (;;) {
    const checkedAt = Date.now();
    const value = await check();
    if (value) return value;
    const now = Date.now();
    if (now - began >= limitMs) return undefined;
    await sleep(pause(now - began, now - checkedAt));
  }
}

/** Polls until `check` returns something truthy without throwing. A time-out quotes the last error from `check`. */
export async function until<Value>(
  what: string,
  check: () => Value | Promise<Value>,
  limitMs = 90_000,
): Promise<Exclude<Value, false | null | undefined>> {
  let cause: unknown;
  async function attempt(): Promise<Value | undefined> {
    cause = undefined;
    try {
      return await check();
    } catch (error) {
      cause = error;
      return undefined;
    }
  }
  const value = await poll(attempt, limitMs, sparingly);
  if (value) return value as Exclude<Value, false | null | undefined>;
  throw new Error(`Gave up waiting until ${what}${cause instanceof Error ? `: ${cause.message}` : ''}`, { cause });
}
