import { takeDue, TIGHT_RATE_LIMIT, type Bench } from '../bench.js';
import { each, figure, rateOf, type Row } from '../report.js';

const MOST = 0.5;

export async function requests(bench: Bench): Promise<Row[]> {
  const baseline = await bench.baseline();
  const title = `billhook, rate limit ${TIGHT_RATE_LIMIT}`;
  const surge = await bench.surge({ title, ...takeDue(await bench.tight(), bench.few) });
  return [
    {
      measure: `Recurly requests a notification, ${bench.few} renewals, an API rate limit of ${TIGHT_RATE_LIMIT} in 5 minutes`,
      target: `at most ${MOST}`,
      billhook: `${figure(each(surge, 'requests'))}, at ${figure(rateOf(surge))} notifications a second`,
      comparison: `baseline: ${figure(each(baseline, 'requests'))}`,
      met: each(surge, 'requests') <= MOST,
    },
  ];
}
