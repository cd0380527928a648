import { setTimeout as sleep } from 'node:timers/promises';
import type { JobProgress } from '../../../workflows/messages.js';
import type { Reply } from '../../server/api/client.js';
import { hasCode } from './connect.js';
import type { Terminal } from './terminal.js';

type Progress = (JobProgress & { failure?: string | null }) | 'over';
type JobState = Pick<Reply<'GET', '/rekey'>, 'state' | 'progress' | 'failure'>;

const POLL_MS = 500;
const BAR_WIDTH = 20;

/**
 * Polls a report on background work and shows a progress bar, until `progressOf` returns 'over'. The work survives a
 * restart of the API, so this also waits for an API that has stopped answering.
 */
export async function follow<Report>(
  terminal: Terminal,
  ask: () => Promise<Report>,
  progressOf: (report: Report) => Progress,
  longestOutageMs = 60_000,
): Promise<Report> {
  for (let answeredAt = Date.now(), isFirst = true; ; isFirst = false) {
    if (!isFirst) await sleep(POLL_MS);
    const report = await ask().catch((error: unknown) => {
      if (!hasCode(error, 'unreachable', 'unavailable') || Date.now() - answeredAt > longestOutageMs) throw error;
    });
    if (!report) continue;
    answeredAt = Date.now();
    const progress = progressOf(report);
    if (progress === 'over') return report;
    const { text, share, failure } = progress;
    terminal.progress(`${progressBar(share)}${text}… ${failure ?? ''}`.trim());
  }
}

/** Ends in a space. Work of unknown length has no `share`, and gets no bar. */
export function progressBar(share: number | undefined): string {
  return share === undefined ? '' : `[${'#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '.')}] `;
}

/** The `progressOf` for a report that holds a job's state. */
export function jobProgress({ state, progress, failure }: JobState): Progress {
  return state === 'running' ? { text: 'Starting', ...progress, failure } : 'over';
}
