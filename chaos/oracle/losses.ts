/** What may be missing after Temporal has lost its data, and what must come back. */
import type { Observations, Violation } from '../observations.js';

/** The acknowledged notifications that only Temporal held, and that did not come again. Nothing else is excused. */
export function lostWithTemporal({ acknowledged, losses, recorded }: Observations): Set<string> {
  const lost = acknowledged.filter(({ id, sentAt }) => {
    const isIt = (billhookId: string): boolean => billhookId.includes(id);
    return (
      losses.some(({ at, inTemporal, inStore }) => sentAt < at && inTemporal.some(isIt) && !inStore.some(isIt)) &&
      !recorded.some((record) => isIt(record.id))
    );
  });
  return new Set(lost.map(({ id }) => id));
}

/** A workflow that is terminated later, with nothing to do, may wait for the next day's comparison. */
export function workflowsNotRestarted({ losses, terminations, answers, running }: Observations): Violation[] {
  const loss = losses.at(-1);
  if (!loss) return [];
  const accountedFor = [...running, ...terminations.flatMap(({ at, workflowId }) => (at > loss.at ? workflowId : []))];
  return [...answers].flatMap(([account, { subscriptions }]) =>
    subscriptions
      .filter(({ id, status }) => status !== 'expired' && loss.subscriptions.includes(id))
      .filter(({ id }) => !accountedFor.some((workflowId) => workflowId.endsWith(`:${id}`)))
      .map(({ id }): Violation => ({ kind: 'workflow', account, detail: `${id} has had no workflow since the loss` })),
  );
}
