import { Failure, toFailure } from '../../../failure.js';

/** Unless all is well, `detail` names the cause and the cure. */
export interface Verdict {
  outcome: 'ok' | 'warning' | 'failed' | 'skipped';
  detail: string;
}

export type Check = { name: string } & Verdict;

export const ok = (detail: string): Verdict => ({ outcome: 'ok', detail });
export const warning = (detail: string): Verdict => ({ outcome: 'warning', detail });
export const failed = (detail: string): Verdict => ({ outcome: 'failed', detail });
export const skipped = (detail: string): Verdict => ({ outcome: 'skipped', detail });

/** A check's verdict, and what it learned that the others can use. */
export interface Finding<Facts> {
  verdict: Verdict;
  facts?: Facts;
}

/** A check that throws has failed, and the others go on. */
export async function attempt<Facts>(look: () => Finding<Facts> | Promise<Finding<Facts>>): Promise<Finding<Facts>> {
  try {
    return await look();
  } catch (error) {
    const isSettings = error instanceof Failure && error.code === 'settings';
    return { verdict: isSettings ? skipped('Mend its settings first.') : failed(toFailure(error).message) };
  }
}

/** How far this host is ahead of a clock that was read some time after `askedAt`. The wait counts for nothing. */
export function aheadOf(theirs: number, askedAt: number): number {
  return Math.min(Math.max(theirs, askedAt), Date.now()) - theirs;
}
