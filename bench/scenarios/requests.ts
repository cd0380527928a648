import { TIGHT_RATE_LIMIT, type Bench } from '../bench.js';
import { PRODUCTION_RATE_LIMIT } from '../billhook.js';
import { figure, rateOf, requestsEach, type Row } from '../report.js';

async function measure(bench: Bench, name: string, allowance: number, renewals: number, most: number): Promise<Row[]> {
  const baseline = await bench.baseline();
  const title = `billhook, ${renewals} at rate limit ${figure(allowance)}`;
  const surge = await bench.surge({ title, deployment: await bench.known(name, allowance, renewals) });
  return [
    {
      measure: `Recurly requests a notification, ${renewals} renewals, an API rate limit of ${figure(allowance)} in 5 minutes`,
      target: `at most ${most}`,
      billhook: `${figure(requestsEach(surge))}, at ${figure(rateOf(surge))} notifications a second`,
      comparison: `baseline: ${figure(requestsEach(baseline))}`,
      met: requestsEach(surge) <= most,
    },
  ];
}

export function requests(bench: Bench): Promise<Row[]> {
  return measure(bench, 'tight', TIGHT_RATE_LIMIT, bench.few, 0.5);
}

export function surge(bench: Bench): Promise<Row[]> {
  return measure(bench, 'surge', PRODUCTION_RATE_LIMIT, bench.scaled(125), 0.3);
}
