/** Once a features file has been applied, no answer lacks a feature that it gives to one of the answer's plans. */
import type { AppliedFeatures, Observations, Told, Violation } from '../observations.js';
import { allEvents, groupBy, toldByEvents } from './events.js';

export function lostFeatures(seen: Observations): Violation[] {
  const held = new Map(toldByEvents(seen.accepted).map((told) => [told.account, { ...told, from: Infinity }]));
  const channels = {
    'an event': toldByEvents(allEvents(seen)),
    'a read': seen.reads,
    "the receiver's last event": [...held.values()],
  };
  return Object.entries(channels).flatMap(([channel, told]) => {
    const lacking = told.flatMap((each) => missingFrom(each, seen.features).map((feature) => ({ ...each, feature })));
    return [...groupBy(lacking, ({ account }) => account)].map(([account, answers]): Violation => {
      const each = answers.map(({ feature, to, answer }) => {
        return `${feature} at ${new Date(to).toISOString()}${answer.complete === false ? ' (complete: false)' : ''}`;
      });
      return { kind: 'lost feature', account, detail: `In ${channel}, ${account} lacked ${each.join(', ')}` };
    });
  });
}

function missingFrom({ from, answer }: Told, files: AppliedFeatures[]): string[] {
  const file = files.findLast(({ confirmedAt }) => confirmedAt < from);
  const due = new Set(answer.plans.flatMap((plan) => Object.keys(file?.plans[plan] ?? {})));
  return [...due].filter((feature) => !answer.features?.[feature]);
}
