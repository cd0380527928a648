/** When a subscription's workflow should next ask the provider, if no notification comes first. */
import { graceOf } from './evaluate.js';
import type { Policy, Snapshot } from './model.js';
import { billingTime, HOUR, LATEST_TIME, toDay } from './time.js';

export interface Wake {
  at: string;
  /** The deadline in words: "Period ends 1 Feb 2027". */
  why: string;
}

const LONGEST_RECHECK = 6 * HOUR;

export function nextWake(snapshot: Snapshot, policy: Policy, now: number): Wake | null {
  const wakes = deadlinesOf(snapshot, policy).flatMap(([words, time]) => {
    if (!time) return [];
    // Temporal's timers run on real time.
    const deadline = Date.parse(time) - (policy.clock?.aheadMs ?? 0);
    // The margin lets the webhook arrive first, and the jitter spreads a renewal day's timers.
    const planned = deadline + policy.marginMs * (1 + 4 * jitter(snapshot.id));
    if (planned > now) return [{ at: planned, why: `${words} ${toDay(time)}` }];
    const wait = Math.min(Math.max(policy.marginMs, (now - deadline) / 2), LONGEST_RECHECK);
    return [{ at: now + wait, why: `${words} ${toDay(time)}: overdue, fetching again` }];
  });
  const [first] = wakes.sort((a, b) => a.at - b.at);
  return first ? { at: new Date(Math.min(first.at, LATEST_TIME)).toISOString(), why: first.why } : null;
}

export function hasSameDeadlines(one: Snapshot, other: Snapshot, policy: Policy): boolean {
  return JSON.stringify(deadlinesOf(one, policy)) === JSON.stringify(deadlinesOf(other, policy));
}

function deadlinesOf(snapshot: Snapshot, policy: Policy): [words: string, time: string | null][] {
  const { terms } = snapshot;
  // A trial or a grace period ends with the first fetch after its date. The other deadlines wait for the provider.
  const ahead = (time: string | null): string | null =>
    time && Date.parse(time) >= billingTime(Date.parse(snapshot.fetchedAt), policy.clock) ? time : null;
  switch (terms.state) {
    case 'expired':
      return [];
    case 'future':
      return [['Starts', terms.startsAt]];
    case 'paused':
      return [terms.resumesAt ? ['Resumes', terms.resumesAt] : ['Period ends', terms.periodEndsAt]];
    default:
      return [
        ['Grace ends', ahead(graceOf(snapshot, policy)?.endsAt ?? null)],
        ['Expires', terms.expiresAt],
        ['Trial ends', ahead(terms.trialEndsAt)],
        ['Period ends', terms.periodEndsAt],
      ];
  }
}

/** A number from 0 up to 1 that depends only on the id (FNV-1a), so that a timer which is already set need not move. */
function jitter(id: string): number {
  let hash = 0x811c9dc5;
  for (const character of id) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash >>> 0) / 2 ** 32;
}
