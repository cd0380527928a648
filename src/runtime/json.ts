/** JSON in which an id written as a large number keeps its digits. Node 20's JSON.parse would round it. */
import { parse, stringify } from 'lossless-json';

/** Like `JSON.stringify`, but writes a `bigint` as a number. Only a value that holds one takes the slower library. */
export function stringifyJson(value: unknown, indent?: string | number): string | undefined {
  try {
    return JSON.stringify(value, null, indent);
  } catch {
    return stringify(value, null, indent);
  }
}

/** An integer of 15 digits is always exact. Digits that follow a letter, a quote or a point do not begin a number. */
const MAY_HAVE_LARGE_INTEGER = /(?<![\w".])\d{16}/;

/**
 * Like `JSON.parse`, but `large` converts each integer that a number cannot hold exactly. Pass `String` for data that
 * goes to an application, whose own `JSON.stringify` would refuse a `bigint`.
 */
export function parseJson(text: string, large: (digits: string) => bigint | string = BigInt): unknown {
  if (!MAY_HAVE_LARGE_INTEGER.test(text)) return JSON.parse(text);
  function parseNumber(written: string): number | bigint | string {
    // A decimal type can write a whole number as 17.0.
    const whole = /^(-?\d+)(\.0+)?$/.exec(written)?.[1];
    return whole && !Number.isSafeInteger(Number(whole)) ? large(whole) : Number(written);
  }
  return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
}
