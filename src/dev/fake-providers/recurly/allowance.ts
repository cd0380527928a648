const WINDOW_MS = 5 * 60_000;

export interface Usage {
  allowed: boolean;
  remaining: number;
  /** When the whole allowance is back if nothing more is asked, in epoch seconds. */
  resetAt: number;
}

/** Counts requests over a sliding five minutes. A refused request is not counted. */
export function createAllowance(limit: number): (atMs: number) => Usage {
  const counted: number[] = [];
  return (atMs) => {
    while ((counted[0] ?? Infinity) <= atMs - WINDOW_MS) counted.shift();
    const allowed = counted.length < limit;
    if (allowed) counted.push(atMs);
    const resetAt = Math.ceil(((counted.at(-1) ?? atMs) + WINDOW_MS) / 1000);
    return { allowed, remaining: limit - counted.length, resetAt };
  };
}
