import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from './connect.js';

const POLL_MS = 500;
const LONGEST_OUTAGE_MS = 60_000;

/** Asks until `isOver`. The work goes on through a restart of the API, and so does this. */
export async function poll<Report>(ask: () => Promise<Report>, isOver: (report: Report) => boolean): Promise<Report> {
  for (let answeredAt = Date.now(); ;) {
    try {
      const report = await ask();
      answeredAt = Date.now();
      if (isOver(report)) return report;
    } catch (error) {
      if (!hasCode(error, 'unreachable', 'unavailable') || Date.now() - answeredAt > LONGEST_OUTAGE_MS) throw error;
    }
    await sleep(POLL_MS);
  }
}
