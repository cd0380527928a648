/** A subscription's life on a time line: its status as a colour, and a mark at each renewal. */
import type { VNode } from 'preact';
import type { Item } from '../api/client.js';
import type { Subscription } from '../../billing/model.js';
import { DAY, toDay, toMoment } from '../../billing/time.js';

type Entry = Item<'/accounts/{provider}/{code}/timeline'>;

/** `entries` are the subscription's own, newest first. They do not go back to before billhook was installed. */
export function Periods({
  subscription,
  entries,
  now,
}: {
  subscription: Subscription;
  entries: Entry[];
  now: number;
}): VNode | null {
  const changes = entries
    .flatMap(({ at, type, after }) => (after?.status ? { at: Date.parse(at), type, status: after.status } : []))
    .reverse();
  const [first] = changes;
  const { status, periodEndsAt, accessEndsAt, endedAt } = subscription;
  const hasEnded = status === 'expired';
  if (!first || (hasEnded && changes.every((change) => change.status === 'expired'))) return null;

  const last = hasEnded ? endedAt : (periodEndsAt ?? accessEndsAt);
  const reached = hasEnded ? (changes.find((change) => change.status === 'expired')?.at ?? now) : now;
  const end = Math.max(hasEnded || !last ? 0 : Date.parse(last), reached, first.at + DAY / 24);
  const percent = (ms: number): string => `${Math.max(0, (100 * ms) / (end - first.at)).toFixed(2)}%`;
  const day = (time: number): string => toDay(new Date(time).toISOString());
  const Span = (span: { from: number; to: number; kind: string; title: string }): VNode => (
    <rect class={span.kind} x={percent(span.from - first.at)} width={percent(span.to - span.from)} y="6" height="16">
      <title>{span.title}</title>
    </rect>
  );
  const Mark = ({ at, kind }: { at: number; kind: string }): VNode => (
    <line class={kind} x1={percent(at - first.at)} x2={percent(at - first.at)} y2="28" />
  );
  const renewals = changes.filter(({ type }) => type === 'subscription.renewed');

  return (
    <figure class="periods">
      <svg role="img" aria-label={`Its periods from ${day(first.at)} to ${day(end)}. Renewals: ${renewals.length}.`}>
        <Span from={first.at} to={end} kind="ahead" title="The rest of this period" />
        {changes.map(({ at, status }, index) => (
          <Span
            from={at}
            to={Math.min(changes[index + 1]?.at ?? reached, reached)}
            kind={status}
            title={`${status.replace('_', ' ')} from ${toMoment(new Date(at).toISOString())}`}
          />
        ))}
        {renewals.map(({ at }) => (
          <Mark at={at} kind="renewal" />
        ))}
        {!hasEnded && <Mark at={now} kind="today" />}
      </svg>
      <figcaption>
        <span>{day(first.at)}</span>
        <span>{day(end)}</span>
        <ul class="legend">
          {[...new Set(changes.map(({ status }) => status))].map(
            (status) => status !== 'expired' && <li class={status}>{status.replace('_', ' ')}</li>,
          )}
          {!hasEnded && <li class="key undrawn">today</li>}
        </ul>
      </figcaption>
    </figure>
  );
}
