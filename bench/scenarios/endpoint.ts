import type { Bench } from '../bench.js';
import { figure, rateOf, type Row } from '../report.js';

const MOST_TIMES = 1.25;
const LEAST_TIMES_BASELINE = 3;

export async function endpoint(bench: Bench): Promise<Row[]> {
  const without = await bench.second();
  const billhook = await bench.withEndpoint();
  const baseline = await bench.baselineWithEndpoint();
  const times = billhook.seconds / without.seconds;
  const timesBaseline = rateOf(billhook) / rateOf(baseline);
  return [
    {
      measure: `${billhook.renewals} renewals with an endpoint that takes all ${billhook.events} events: time`,
      target: `at most ${MOST_TIMES} times that with no endpoint`,
      billhook: `${figure(billhook.seconds)} s (${figure(times)} times)`,
      comparison: `no endpoint: ${figure(without.seconds)} s`,
      met: times <= MOST_TIMES,
      method:
        'A surge with an endpoint is timed until the last notification is committed and the last event has arrived. It is ' +
        "the subscriptions' third renewal, and is compared with their second: the workflows continue as new at both.",
    },
    {
      measure: 'The same: notifications a second',
      target: `at least ${LEAST_TIMES_BASELINE} times the baseline, with a workflow for each delivery`,
      billhook: `${figure(rateOf(billhook))} (${figure(timesBaseline)} times)`,
      comparison: `baseline: ${figure(rateOf(baseline))}`,
      met: timesBaseline >= LEAST_TIMES_BASELINE,
    },
  ];
}
