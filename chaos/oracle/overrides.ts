/** Every answer, in an event or in a read, shows the override that was in force, and obeys it. */
import type { Observations, Override, OverrideRequest, Told, Violation } from '../observations.js';
import { allEvents, toldByEvents } from './events.js';
import { overrideRequests } from './restore.js';

export function wrongOverrides(seen: Observations): Violation[] {
  const all = overrideRequests(seen);
  return [...toldByEvents(allEvents(seen)), ...seen.reads].flatMap((told) => {
    const { account, answer, to } = told;
    const requests = all.filter((request) => request.account === account);
    const shown = answer.override ?? null;
    const isShown = (override: Override | null): boolean => override?.reason === shown?.reason;
    const obeys = (override: Override | null): boolean =>
      !override ||
      (override.access
        ? answer.access && answer.plans.includes(String(override.plan))
        : !answer.access && answer.plans.length === 0);

    const matching = mayBeInForce(requests, told).filter(isShown);
    if (matching.some(obeys)) return [];
    const fault = matching.length > 0 ? 'which it does not obey' : 'which was not in force';
    const what = shown ? `the override "${shown.reason}"` : 'no override';
    return { kind: 'override', account, detail: `at ${new Date(to).toISOString()}, ${account} had ${what}, ${fault}` };
  });
}

/** An override may be in force from when it was asked for, until a later override is confirmed. */
export function mayBeInForce<Value extends Pick<Override, 'until'>>(
  requests: OverrideRequest<Value>[],
  { from, to }: Told,
): (Value | null)[] {
  const lastConfirmed = requests.findLastIndex(({ confirmedAt = Infinity }) => confirmedAt < from);
  const candidates = requests.slice(Math.max(0, lastConfirmed)).filter(({ askedAt }) => askedAt <= to);
  return [
    ...(lastConfirmed < 0 ? [null] : []),
    ...candidates.flatMap(({ override }) => {
      const end = override?.until ? Date.parse(override.until) : Infinity;
      return [...(from < end ? [override] : []), ...(to >= end ? [null] : [])];
    }),
  ];
}
