/** The ends of overrides and custom features. */
import { Refusal } from './refusal.js';
import { earliest, toSecond } from './time.js';

interface Ending {
  until: string | null;
}

/** An end as an operator asks for it: a time, or a span from now. With neither, there is no end. */
export interface RequestedEnd {
  until?: string | null;
  forMs?: number;
}

export function hasLapsed({ until }: Ending, now: number): boolean {
  return until !== null && Date.parse(until) <= now;
}

export function nextEndOf(override: Ending | null, customFeatures: Ending[]): string | null {
  return earliest(override?.until ?? null, ...customFeatures.map(({ until }) => until));
}

export function resolveEnd({ until = null, forMs }: RequestedEnd, now: number): string | null {
  const end = forMs ? toSecond(now + forMs) : until;
  if (hasLapsed({ until: end }, now)) throw new Refusal('invalid_request', 'until: must be in the future.');
  return end;
}
