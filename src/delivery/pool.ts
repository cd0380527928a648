import { setTimeout as sleep } from 'node:timers/promises';
import { FIRST_PACE, paceAfter, roomFor } from '../billing/pace.js';
import type { Attempted, DueDelivery } from '../store/delivery-queue.js';
import type { Attempter } from './attempt.js';

/** A request to an overloaded receiver keeps its place this long, so that quick refusals do not become a flood. */
const REST_MS = 1000;
const BATCH = { first: 500, most: 2000 };

/** Keeps as many requests open to one endpoint as its pace allows. A request begins as soon as another has ended. */
export class Pool {
  /** The ids of the deliveries that have begun, and whose results have not been taken. */
  readonly taken = new Set<string>();
  lastFailure: string | null = null;
  private readonly results: Attempted[] = [];
  private readonly open = { live: 0, background: 0 };
  private pace = FIRST_PACE;
  private waiting?: { due: DueDelivery[]; attempt: Attempter };
  private begun = BATCH.first / 2;

  /** How many deliveries to read: twice as many as have begun since the last call, and enough for the free places. */
  nextBatchSize(): number {
    const size = 2 * this.begun + roomFor('live', this.pace, this.open);
    this.begun = 0;
    return Math.min(size, BATCH.most);
  }

  /** Replaces the deliveries that are waiting, so that a pause, a new URL or a live event takes effect at once. */
  offer(batch?: Pool['waiting']): void {
    // Some deliveries of the last batch began while this batch was being read.
    this.waiting = batch && { ...batch, due: batch.due.filter(({ id }) => !this.taken.has(id)) };
    this.fill();
  }

  takeResults(): Attempted[] {
    for (const { due } of this.results) this.taken.delete(due.id);
    return this.results.splice(0);
  }

  private fill(): void {
    const { waiting, pace, open } = this;
    for (; waiting?.due[0] && roomFor(waiting.due[0].kind, pace, open) > 0; waiting.due.shift())
      void this.run(waiting.due[0], waiting.attempt);
  }

  private async run(due: DueDelivery, attempt: Attempter): Promise<void> {
    this.taken.add(due.id);
    this.begun++;
    this.open[due.kind]++;
    const [began, open] = [performance.now(), this.open.live + this.open.background];
    const attempted = await attempt(due);
    const tookMs = performance.now() - began;
    this.results.push(attempted);
    if (attempted.failure) this.lastFailure = `${attempted.failure}, at ${new Date().toISOString()}`;
    this.pace = paceAfter(this.pace, attempted.outcome, tookMs, open);
    if (attempted.outcome === 'overloaded') await sleep(Math.max(0, REST_MS - tookMs), undefined, { ref: false });
    this.open[due.kind]--;
    this.fill();
  }
}
