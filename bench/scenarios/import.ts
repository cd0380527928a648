import { PAGE } from '../../src/providers/recurly/api/batches.js';
import type { Bench } from '../bench.js';
import { MIX } from '../customers.js';
import { figure, type Row } from '../report.js';

const MOST_A_THOUSAND = 25;

export async function firstImport(bench: Bench): Promise<Row[]> {
  const { subscriptions, requests, seconds } = (await bench.production()).imported;
  const aThousand = (1000 * requests) / subscriptions;
  return [
    {
      measure: `Import of ${figure(subscriptions)} subscriptions (${MIX})`,
      target: `at most ${MOST_A_THOUSAND} requests for each 1,000`,
      billhook: `${figure(aThousand)} (${requests} requests in ${figure(seconds)} s)`,
      comparison: `the list alone: ${Math.ceil(subscriptions / PAGE)} requests`,
      met: aThousand <= MOST_A_THOUSAND,
    },
  ];
}
