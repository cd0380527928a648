import assert from 'node:assert/strict';
import { until } from '../../src/dev/fake-providers/until.js';
import type { Bench } from '../bench.js';
import { accessPath, replyOf } from '../billhook.js';
import type { TimedResponse } from '../load.js';
import { figure, type Row } from '../report.js';

const WITHIN_SECONDS = 3;

/** More reads than the API has connections. The first wave finds some open, and the second has to make new ones. */
const AT_ONCE = 30;
const WAVES = 2;

export async function frozen({ rig, seeded }: Bench): Promise<Row[]> {
  const api = await (await seeded()).startApi();
  const payer = accessPath('customer-0');
  const paths = ['/v1/status', '/v1/subscriptions', ...Array<string>(AT_ONCE - 2).fill(payer)];
  const readAll = (): Promise<TimedResponse[]> => Promise.all(paths.map((path) => api.ask(path)));
  for (const answer of await readAll()) replyOf(answer);

  const reads: TimedResponse[] = [];
  const scrapes: TimedResponse[] = [];
  rig.postgres.freeze();
  try {
    for (let wave = 0; wave < WAVES; wave++) {
      const [answers, scrape] = await Promise.all([readAll(), api.ask('/metrics')]);
      reads.push(...answers);
      scrapes.push(scrape);
    }
  } finally {
    rig.postgres.thaw();
  }
  for (const { status, body } of reads) assert.equal(status, 503, body);
  for (const { body } of scrapes) assert.match(body, /^billhook_store_up 0$/m);
  await until('the payer has access again', async () => replyOf(await api.ask(payer)).access);

  const slowest = (answers: TimedResponse[]): number => Math.max(...answers.map(({ seconds }) => seconds));
  return [
    {
      measure: `PostgreSQL frozen, ${WAVES} waves of ${AT_ONCE} reads at once`,
      target: `503, and /metrics, within ${WITHIN_SECONDS} s`,
      billhook: `slowest 503 ${figure(slowest(reads))} s; /metrics ${figure(slowest(scrapes))} s`,
      comparison: '',
      met: slowest([...reads, ...scrapes]) <= WITHIN_SECONDS,
    },
  ];
}
