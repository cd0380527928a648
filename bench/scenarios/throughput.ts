import type { Bench } from '../bench.js';
import { figure, rateOf, type Row } from '../report.js';

const LEAST_TIMES = 2;

export async function throughput(bench: Bench): Promise<Row[]> {
  const baseline = rateOf(await bench.baseline());
  const billhook = rateOf(await bench.small());
  return [
    {
      measure: `Notifications a second, from POST to committed state, ${bench.few} renewals`,
      target: `at least ${LEAST_TIMES} times the baseline`,
      billhook: `${figure(billhook)} (${figure(billhook / baseline)} times)`,
      comparison: `baseline: ${figure(baseline)}`,
      met: billhook >= LEAST_TIMES * baseline,
    },
  ];
}
