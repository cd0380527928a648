import { cancellationSignal } from '@temporalio/activity';
import { Failure, toFailure } from '../src/runtime/failure.js';
import { refusalIn } from '../src/temporal/busy.js';
import { count } from '../src/runtime/words.js';
import { forEachConcurrently } from '../src/temporal/long-activity.js';

export interface Repairs {
  /** `kind` names one item, for the report. A failure to list the items, or to repair one, is kept and not thrown. */
  repairEach: <Item>(kind: string, items: Promise<Item[]>, repair: (item: Item) => Promise<unknown>) => Promise<void>;
  throwIfAnyFailed: () => void;
}

/** Keeps failures until the end, so that one bad item stops neither the other items nor the other repairs. */
export function trackRepairs(): Repairs {
  const failed = new Map<string, Failure[]>();

  return {
    async repairEach(kind, items, repair) {
      function keep(error: unknown): never[] {
        cancellationSignal().throwIfAborted();
        failed.set(kind, [...(failed.get(kind) ?? []), refusalIn(error) ?? toFailure(error)]);
        return [];
      }
      await forEachConcurrently(await items.catch(keep), (item) => repair(item).catch(keep));
    },

    throwIfAnyFailed() {
      if (failed.size === 0) return;
      const reports = [...failed].map(([kind, failures]) => {
        const reasons = new Set(failures.map(({ message }) => message.replace(/\.?$/, '.')));
        return `${count(failures.length, kind)} could not be repaired: ${[...reasons].slice(0, 3).join(' ')}`;
      });
      // One permanent failure stops the retries. The next reconcile tries the other failed items again.
      const permanent = [...failed.values()].flat().some((failure) => failure.permanent);
      throw new Failure('repairs_failed', reports.join(' '), { permanent });
    },
  };
}
