import { takeDue, TIGHT_ALLOWANCE, type Bench } from '../bench.js';
import { each, figure, rateOf, type Row } from '../report.js';

const MOST = 0.5;

export async function requests(bench: Bench): Promise<Row[]> {
  const baseline = await bench.baseline();
  const title = `billhook, allowance ${TIGHT_ALLOWANCE}`;
  const surge = await bench.surge({ title, ...takeDue(await bench.tight(), bench.few) });
  return [
    {
      measure: `Recurly requests a notification, ${bench.few} renewals, an allowance of ${TIGHT_ALLOWANCE} in 5 minutes`,
      target: `at most ${MOST}`,
      billhook: `${figure(each(surge, 'requests'))}, at ${figure(rateOf(surge))} notifications a second`,
      comparison: `baseline: ${figure(each(baseline, 'requests'))}`,
      met: each(surge, 'requests') <= MOST,
    },
  ];
}
