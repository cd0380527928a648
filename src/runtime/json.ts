/** JSON in which an id written as a large number keeps its digits. Node 20's JSON.parse would round it. */
import { parse } from 'lossless-json';

export { stringify as stringifyJson } from 'lossless-json';

/**
 * Like `JSON.parse`, but `large` converts each integer that a number cannot hold exactly. Pass `String` for data that
 * goes to an application, whose own `JSON.stringify` would refuse a `bigint`.
 */
export function parseJson(text: string, large: (digits: string) => bigint | string = BigInt): unknown {
  function parseNumber(written: string): number | bigint | string {
    // A decimal type can write a whole number as 17.0.
    const whole = /^(-?\d+)(\.0+)?$/.exec(written)?.[1];
    return whole && !Number.isSafeInteger(Number(whole)) ? large(whole) : Number(written);
  }
  return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
}
