import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Returns whether the check passed within the limit. A simulated year is dozens of waits in a row, so each pause is a
 * small part of the time waited so far.
 */
export async function poll(isDone: () => Promise<boolean>, limitMs: number): Promise<boolean> {
  const began = Date.now();
  while (!(await isDone())) {
    const waited = Date.now() - began;
    if (waited >= limitMs) return false;
    await sleep(Math.min(20 + waited / 20, 400));
  }
  return true;
}
