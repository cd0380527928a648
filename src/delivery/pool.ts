/** Keeps as many requests open to one endpoint as its pace allows. A request begins as soon as another has ended. */
import { setTimeout as sleep } from 'node:timers/promises';
import { FIRST_PACE, paceAfter, roomFor, type Open } from '../billing/pace.js';
import { SECOND } from '../billing/time.js';
import type { DueDelivery } from '../store/delivery-queue.js';
import type { Attempted, Attempter } from './attempt.js';

/** A request to an overloaded receiver keeps its place this long, so that quick refusals do not become a flood. */
const REST_MS = SECOND;
const BATCH = { first: 500, most: 2000 };

export interface Pool {
  /** The positions of the deliveries that have begun, and whose results have not been taken. */
  taken: Set<number>;
  /** How many deliveries the pool may get through before the next batch, judged by the last one. */
  wanted: () => number;
  /** Replaces the deliveries that are waiting, so that a pause, a new URL or a live event takes effect at once. */
  offer: (batch?: { due: DueDelivery[]; attempt: Attempter }) => void;
  takeResults: () => Attempted[];
}

export function createPool(): Pool {
  const open: Open = { live: 0, background: 0 };
  const taken = new Set<number>();
  const results: Attempted[] = [];
  let pace = FIRST_PACE;
  let waiting: Parameters<Pool['offer']>[0];
  let begun = BATCH.first / 2;

  const kindOf = ({ background }: DueDelivery): keyof Open => (background ? 'background' : 'live');

  function fill(): void {
    while (waiting?.due[0] && roomFor(kindOf(waiting.due[0]), pace, open) > 0) {
      void run(waiting.due[0], waiting.attempt);
      waiting.due.shift();
    }
  }

  async function run(due: DueDelivery, attempt: Attempter): Promise<void> {
    taken.add(due.position);
    begun++;
    open[kindOf(due)]++;
    const [began, openThen] = [performance.now(), open.live + open.background];
    const attempted = await attempt(due);
    const tookMs = performance.now() - began;
    results.push(attempted);
    pace = paceAfter(pace, { outcome: attempted.outcome, tookMs, open: openThen });
    if (attempted.outcome === 'overloaded') await sleep(Math.max(0, REST_MS - tookMs), undefined, { ref: false });
    open[kindOf(due)]--;
    fill();
  }

  return {
    taken,
    wanted() {
      const wanted = Math.min(BATCH.most, 2 * begun + roomFor('live', pace, open));
      begun = 0;
      return wanted;
    },
    offer(batch) {
      // Some deliveries of the last batch began while this batch was being read.
      waiting = batch && { ...batch, due: batch.due.filter(({ position }) => !taken.has(position)) };
      fill();
    },
    takeResults() {
      for (const { due } of results) taken.delete(due.position);
      return results.splice(0);
    },
  };
}
