import { MINUTE } from '../../../billing/time.js';

const KEPT_FOR = 10 * MINUTE;

/** Callers that ask for one id share one request. A failure is not kept. */
export function cached<Value>(read: (id: string) => Promise<Value>): (id: string) => Promise<Value> {
  const reads = new Map<string, Promise<Value>>();
  return (id) => {
    const known = reads.get(id);
    if (known) return known;
    const reading = read(id);
    const forget = (): boolean => reads.delete(id);
    reads.set(id, reading);
    reading.then(() => setTimeout(forget, KEPT_FOR).unref(), forget);
    return reading;
  };
}
