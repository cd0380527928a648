import type { Books } from './books.js';
import type { Stamped } from './records.js';

/**
 * Recurly does not promise that its lists are as fresh as its single reads. These controls affect every list, including
 * lists by `ids`, and no single read.
 */
export interface ListControls {
  /**
   * Freezes the lists: they show each record as it is now, and no record that is created later. The returned function
   * takes the lists back to this moment again, as a request to a slower replica would.
   */
  lag: () => () => void;
  /** From now on, lists show nothing. */
  empty: () => void;
  catchUp: () => void;
}

export interface ListIndex extends ListControls {
  /** The records as a list shows them. */
  view: <T extends Stamped>(records: T[]) => T[];
}

export function createListIndex(books: Books): ListIndex {
  let copies: Map<string, Stamped> | undefined;
  return {
    lag() {
      const invoices = [...books.invoices.values()];
      const records: Stamped[] = [
        ...books.listedSites,
        ...books.accounts.values(),
        ...books.subscriptions.values(),
        ...books.transactions.values(),
        ...books.externalSubscriptions.values(),
        ...books.externalProductsByName.values(),
        ...invoices,
        ...invoices.flatMap(({ lines }) => lines),
      ];
      const taken = new Map(structuredClone(records).map((record) => [record.id, record]));
      copies = taken;
      return () => (copies = taken);
    },
    empty() {
      copies = new Map();
    },
    catchUp() {
      copies = undefined;
    },
    view: <T extends Stamped>(records: T[]) =>
      copies ? records.flatMap(({ id }) => (copies?.get(id) as T | undefined) ?? []) : records,
  };
}
