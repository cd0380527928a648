import { CancellationScope, condition, sleep } from '@temporalio/workflow';
import type { Cause, SignalName, Wake } from './messages.js';

/** Even with the longest reasons, this many causes stay well under Temporal's limit for a payload. */
const MOST_AT_ONCE = 250;

/** Keeps a timer from spinning when Temporal's clock is ahead of the store's. */
const SHORTEST_SLEEP_MS = 1000;

/** The reasons to fetch a subscription again: its signals, and its one timer. */
export class Inbox {
  private taken: Cause[] = [];
  private timer?: { at: string; scope: CancellationScope };

  constructor(public queue: Cause[]) {}

  get pending(): number {
    return this.taken.length + this.queue.length;
  }

  /**
   * Signals repeat when an activity is retried. A repeat is dropped only while the first is still queued, because a
   * fetch that has already begun may be too old for it.
   */
  put(cause: Cause): void {
    if (!this.queue.some(({ key }) => key === cause.key)) this.queue.push(cause);
  }

  holds(signal: SignalName): boolean {
    return this.queue.some((cause) => 'signal' in cause && cause.signal === signal);
  }

  async wait({ orUntil }: { orUntil: Wake | null }): Promise<void> {
    this.setTimer(orUntil);
    await condition(() => this.queue.length > 0);
  }

  /** Passes the oldest causes to `work`. If `work` fails, they go back to the front of the queue. */
  async answer<Result>(work: (causes: Cause[]) => Promise<Result>): Promise<Result> {
    this.taken = this.queue.splice(0, MOST_AT_ONCE);
    try {
      return await work(this.taken);
    } catch (error) {
      for (const cause of [...this.taken, ...this.queue.splice(0)]) this.put(cause);
      throw error;
    } finally {
      this.taken = [];
    }
  }

  /** A timer that is already set for the same moment is kept, which saves two history events for each fetch. */
  private setTimer(wake: Wake | null): void {
    if (wake?.at === this.timer?.at) return;
    this.timer?.scope.cancel();
    this.timer = undefined;
    if (!wake) return;

    const scope = new CancellationScope();
    this.timer = { at: wake.at, scope };
    const fire = (): void => {
      if (this.timer?.scope === scope) this.timer = undefined;
      this.put({ key: 'timer', from: 'timer' });
    };
    const delay = Math.max(Date.parse(wake.at) - Date.now(), SHORTEST_SLEEP_MS);
    scope.run(() => sleep(delay, { summary: wake.why })).then(fire, () => undefined);
  }
}
