/** Which events an endpoint gets, and how long a failed delivery waits. */
import { changeNames } from './changes.js';
import { providers } from './model.js';
import { DAY } from './time.js';

const OWN_TYPES = ['access.changed', ...changeNames.map((change) => `subscription.${change}`)];

export function matches(pattern: string, type: string): boolean {
  return pattern.endsWith('*') ? type.startsWith(pattern.slice(0, -1)) : pattern === type;
}

export function asksFor(endpoint: { events: string[] }, type: string): boolean {
  return endpoint.events.some((pattern) => matches(pattern, type));
}

/**
 * The events that an endpoint asks for start its workflow. A workflow that has one run for each account is also told of
 * every other change to that account.
 */
export function receives(
  endpoint: { events: string[]; workflow: { per?: 'account' | 'event' } | null },
  { type, account }: { type: string; account: string | null },
): boolean {
  if (!endpoint.workflow || endpoint.workflow.per === 'event') return asksFor(endpoint, type);
  return account !== null && (OWN_TYPES.includes(type) || asksFor(endpoint, type));
}

/** A misspelt filter would silently match nothing. Providers add types without notice, so any provider type is allowed. */
export function canMatch(pattern: string): boolean {
  if (!/^([\w-]+\.)*([\w-]+|\*)$/.test(pattern)) return false;
  return (
    providers.some((provider) => pattern.startsWith(`${provider}.`)) ||
    [...OWN_TYPES, 'account.erased'].some((type) => matches(pattern, type))
  );
}

/** Multiples of the first wait. From 5 s: 30 s, 2 min, 10 min, 30 min, 1 h, 2 h, 5 h, 10 h, 14 h, 20 h, 20 h: 73 h in all. */
const BACKOFF = [1, 6, 24, 120, 360, 720, 1440, 3600, 7200, 10080, 14400, 14400];

/** `null` once the attempts are used up. */
export function waitAfter(failures: number, firstWaitMs: number, retryAfterMs = 0): number | null {
  const multiple = BACKOFF[failures - 1];
  return multiple === undefined ? null : Math.max(multiple * firstWaitMs, Math.min(retryAfterMs, DAY));
}
