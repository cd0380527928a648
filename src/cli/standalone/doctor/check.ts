import type { ApiClient, Reply } from '../../../server/api/client.js';
import { toFailure } from '../../../runtime/failure.js';
import { hasCode } from '../../operator/connect.js';

export interface Result<Facts = never> {
  outcome: 'ok' | 'warning' | 'failed' | 'skipped';
  /** For a warning or a failure, the detail names the cause and the cure. */
  detail: string;
  /** Findings that other checks use. */
  facts?: Facts;
}

/** The running service, if its API answers. */
export interface Service {
  api: ApiClient;
  status: Reply<'GET', '/status'>;
  aheadMs: number;
}

export const ok = (detail: string): Result => ({ outcome: 'ok', detail });
export const warning = (detail: string): Result => ({ outcome: 'warning', detail });
export const failed = (detail: string): Result => ({ outcome: 'failed', detail });
export const skipped = (detail: string): Result => ({ outcome: 'skipped', detail });

/** Turns a check's error into its result, so that the other checks go on. */
export function fromError(error: unknown): Result {
  return hasCode(error, 'settings') ? skipped('Fix its settings first.') : failed(toFailure(error).message);
}

/** How far this host is ahead of a clock that was read some time after `askedAt`. The wait is not counted as skew. */
export function aheadOf(theirs: number, askedAt: number): number {
  return Math.min(Math.max(theirs, askedAt), Date.now()) - theirs;
}
