/** Tracks an account's newest document and unseen events. Signals may arrive in any order, and more than once. */
import type { WorkflowSignal } from '../../billing/events.js';

export class AccountSignals {
  newest: WorkflowSignal['access'] | undefined;
  private readonly received = new Set<string>();
  private unseen: WorkflowSignal['event'][] = [];
  private seenSequence = -1;

  /** A starting event that the body has not seen. */
  get next(): WorkflowSignal['event'] | undefined {
    return this.unseen.at(-1);
  }

  /** Ignores a malformed signal: anyone can send one, and it must not stop the workflow. */
  add(signal: WorkflowSignal | undefined): void {
    const { event, access, starts } = Object(signal) as Partial<WorkflowSignal>;
    if (typeof event?.id !== 'string' || typeof access?.sequence !== 'number') return;
    const isFirst = !this.newest;
    if (access.sequence > (this.newest?.sequence ?? -1)) this.newest = access;

    // An event is late if the body has already seen the change that it reports, or a later one.
    const isNews = !this.received.has(event.id) && sequenceOf(event) > this.seenSequence;
    if (isFirst || (starts && isNews)) this.unseen.push(event);
    if (starts) this.received.add(event.id);
  }

  /** The body has tested the newest document. Forwarded notifications stay unseen, since no document shows them. */
  markSeen(): void {
    this.seenSequence = this.newest?.sequence ?? -1;
    this.unseen = this.unseen.filter((event) => sequenceOf(event) === Infinity);
  }

  markBegun(): void {
    this.markSeen();
    this.unseen = [];
  }
}

/** A forwarded notification has no sequence, and so is never late. */
function sequenceOf({ type, data }: WorkflowSignal['event']): number {
  const { sequence } = Object(/^(access|subscription)\./.test(type) && data) as { sequence?: number };
  return sequence ?? Infinity;
}
