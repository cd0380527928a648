/**
 * Billing time in a simulation. The workflow sets no timer. It shows its next deadline in its memo, and the simulation
 * signals it when that deadline is played.
 */
import { condition, defineSignal, upsertMemo } from '@temporalio/workflow';

/** The argument is the billing time up to which everything has been played. */
export const clockSignal = defineSignal<[number]>('billhookClock');

/** The memo's field. Its value is a `ClockMemo`. */
export const CLOCK_MEMO = 'billhookClock';

export interface ClockMemo {
  wakeAt: number | null;
}

export class SimulatedTime {
  private playedTo = -Infinity;
  private readonly waits = new Set<{ deadline: number }>();
  private shown: number | undefined;

  constructor(public now: number) {
    this.showNextDeadline();
  }

  /** An event ends no wait by its time alone, because more events of that same moment may follow. */
  hearEvent(at: number): void {
    if (at > this.now) this.now = at;
  }

  hearClock(at: number): void {
    this.hearEvent(at);
    if (at > this.playedTo) this.playedTo = at;
  }

  async waitFor(passes: () => boolean, deadline: number): Promise<boolean> {
    if (passes()) return true;
    if (deadline <= this.now) return false;
    const wait = { deadline };
    this.waits.add(wait);
    this.showNextDeadline();
    try {
      while (!passes()) {
        if (deadline <= this.playedTo) return false;
        await condition(() => passes() || deadline <= this.playedTo);
      }
      return true;
    } finally {
      this.waits.delete(wait);
      this.showNextDeadline();
    }
  }

  private showNextDeadline(): void {
    const next = Math.min(...[...this.waits].map(({ deadline }) => deadline));
    if (next === this.shown) return;
    this.shown = next;
    upsertMemo({ [CLOCK_MEMO]: { wakeAt: next === Infinity ? null : next } satisfies ClockMemo });
  }
}
