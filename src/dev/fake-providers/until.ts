import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` returns something truthy without throwing. A time-out quotes the last error from `check`. */
export async function until<Value>(
  what: string,
  check: () => Value | Promise<Value>,
  limitMs = 90_000,
): Promise<Exclude<Value, false | null | undefined>> {
  const deadline = Date.now() + limitMs;
  for (let wait = 25; ; wait = Math.min(wait * 1.5, 400)) {
    const began = Date.now();
    let cause: unknown;
    try {
      const value = await check();
      if (value) return value as Exclude<Value, false | null | undefined>;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline)
      throw new Error(`Gave up waiting until ${what}${cause instanceof Error ? `: ${cause.message}` : ''}`, { cause });
    // A slow check is repeated less often, since it competes for the processor with the work that it waits for.
    await sleep(Math.max(wait, Math.min(5 * (Date.now() - began), 1000)));
  }
}
