import type { Bench } from '../bench.js';
import { figure, type Row } from '../report.js';

const MOST_TIME = 12;
const MOST_MEMORY = 1.5;
const GB_IN_MB = 1024;

export async function growth(bench: Bench): Promise<Row[]> {
  const small = await bench.small();
  const large = await bench.large();
  const [few, many] = [small.renewals, large.renewals];
  const time = large.seconds / small.seconds;
  const memory = large.workerPeakMb / small.workerPeakMb;
  return [
    {
      measure: `From ${few} renewals to ${many}: time`,
      target: `at most ${MOST_TIME} times`,
      billhook: `${figure(large.seconds)} s (${figure(time)} times)`,
      comparison: `${few} renewals: ${figure(small.seconds)} s`,
      met: time <= MOST_TIME,
      method:
        `The ${many} renewals of the growth rows are the backlog behind 429s, timed from the first POST, outage included. ` +
        `The ${few} had no outage and the production rate limit. In a backlog, more signals share one fetch.`,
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
