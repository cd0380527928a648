import { takeDue, type Bench } from '../bench.js';
import { figure, type Row } from '../report.js';

const MOST_TIME = 12;
const MOST_MEMORY = 1.5;
const GB_IN_MB = 1024;

export async function growth(bench: Bench): Promise<Row[]> {
  const { few, many } = bench;
  const small = await bench.small();
  const large = await bench.surge({ title: 'billhook, ten times as many', ...takeDue(await bench.production(), many) });
  const time = large.seconds / small.seconds;
  const memory = large.workerPeakMb / small.workerPeakMb;
  return [
    {
      measure: `From ${few} renewals to ${many}: time`,
      target: `at most ${MOST_TIME} times`,
      billhook: `${figure(large.seconds)} s (${figure(time)} times)`,
      comparison: `${few} renewals: ${figure(small.seconds)} s`,
      met: time <= MOST_TIME,
    },
    {
      measure: `From ${few} renewals to ${many}: the worker's peak resident memory`,
      target: `at most ${MOST_MEMORY} times, and under 1 GB`,
      billhook: `${figure(large.workerPeakMb)} MB (${figure(memory)} times)`,
      comparison: `${few} renewals: ${figure(small.workerPeakMb)} MB`,
      met: memory <= MOST_MEMORY && large.workerPeakMb < GB_IN_MB,
    },
  ];
}
