import { deflateRawSync, inflateRawSync } from 'node:zlib';

export interface PackedList<Item> extends Iterable<Item> {
  push: (item: Item) => void;
}

const ITEMS_A_PART = 500;

/** A list of JSON values that is kept compressed, so that a million differences fit in memory. */
export function createPackedList<Item>(): PackedList<Item> {
  const parts: Uint8Array[] = [];
  let latest: Item[] = [];
  return {
    push(item) {
      if (latest.push(item) < ITEMS_A_PART) return;
      // zlib returns a slice of a larger buffer. The copy lets that buffer be freed.
      parts.push(new Uint8Array(deflateRawSync(JSON.stringify(latest), { level: 1 })));
      latest = [];
    },
    *[Symbol.iterator]() {
      for (const part of parts) yield* JSON.parse(inflateRawSync(part).toString()) as Item[];
      yield* latest;
    },
  };
}
