import { takeDue, TIGHT_RATE_LIMIT, type Bench } from '../bench.js';
import { each, figure, type Row } from '../report.js';

const MOST = 0.1;

export async function backlog(bench: Bench): Promise<Row[]> {
  const baseline = await bench.baseline();
  const title = `billhook, rate limit ${TIGHT_RATE_LIMIT}, after 429s`;
  const surge = await bench.surge({ title, rateLimited: true, ...takeDue(await bench.tight(), bench.many) });
  return [
    {
      measure: `Recurly requests a notification, ${bench.many} renewals that queued while Recurly answered 429`,
      target: `at most ${MOST}`,
      billhook: `${figure(each(surge, 'requests'))} (${surge.requests} requests, ${surge.refusedRequests} of them refused)`,
      // It batches nothing, so a backlog could only add its retries.
      comparison: `baseline, ${bench.few} renewals and no 429: ${figure(each(baseline, 'requests'))}`,
      met: each(surge, 'requests') <= MOST,
    },
  ];
}
