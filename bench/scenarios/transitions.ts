import type { Bench } from '../bench.js';
import { each, figure, type Row } from '../report.js';

const MOST = 8;

/** A workflow continues as new at every renewal but its first, so the second is the one to size for. Both must pass. */
export async function transitions(bench: Bench): Promise<Row[]> {
  const first = await bench.small();
  const baseline = await bench.baseline();
  const second = await bench.surge({
    title: 'billhook, second renewal',
    deployment: await bench.production(),
    uuids: first.uuids,
  });
  const [atFirst, atSecond] = [each(first, 'transitions'), each(second, 'transitions')];
  return [
    {
      measure: 'State transitions a notification',
      target: `at most ${MOST}`,
      billhook: `${figure(atFirst)}; ${figure(atSecond)} at the second renewal, which continues as new`,
      comparison: `baseline: ${figure(each(baseline, 'transitions'))}`,
      met: Math.max(atFirst, atSecond) <= MOST,
    },
  ];
}
