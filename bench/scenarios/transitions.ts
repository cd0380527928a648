import type { Bench } from '../bench.js';
import { figure, type Row } from '../report.js';
import type { Surge } from '../surge.js';

const MOST = 8;

const each = ({ temporal, notifications }: Surge): number => (temporal?.transitions ?? NaN) / notifications;

/** A workflow continues as new at every renewal but its first, so sizing uses the second renewal. Both must pass. */
export async function transitions(bench: Bench): Promise<Row[]> {
  const first = await bench.small();
  const baseline = await bench.baseline();
  const second = await bench.second();
  const [atFirst, atSecond] = [each(first), each(second)];
  return [
    {
      measure: 'State transitions a notification',
      target: `at most ${MOST}`,
      billhook: `${figure(atFirst)}; ${figure(atSecond)} at the second renewal, which continues as new`,
      comparison: `baseline: ${figure(each(baseline))}`,
      met: Math.max(atFirst, atSecond) <= MOST,
    },
  ];
}
