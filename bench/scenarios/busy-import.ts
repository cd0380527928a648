/** The import of a site whose application is already asking about its users, most of whom have never paid. */
import assert from 'node:assert/strict';
import { list, PAGE } from '../../src/providers/recurly/api/batches.js';
import { createClient } from '../../src/providers/recurly/api/client.js';
import type { Bench } from '../bench.js';
import { accessPath, deployBillhook, PRODUCTION_RATE_LIMIT, replyOf } from '../billhook.js';
import { mixed, STRIDE } from '../customers.js';
import { prepareEnvironment } from '../deployment.js';
import { importOnly } from '../import.js';
import { median, secondsOf, type TimedResponse } from '../load.js';
import { figure, type Row } from '../report.js';

const MOST_TIMES_BARE = 5;
const MOST_TIME = 12;
const MOST_MEMORY = 1.5;
const SLOWEST_READ_SECONDS = 3;
const UNKNOWN_A_SECOND = 10;
const PAYERS_A_SECOND = 2;

interface Measured {
  seconds: number;
  workerPeakMb: number;
  reads: string;
  readsAreGood: boolean;
}

async function importUnderReads({ rig, firstDay }: Bench, name: string, count: number): Promise<Measured> {
  const deployment = await deployBillhook(rig, name, PRODUCTION_RATE_LIMIT, mixed(count));
  const { site } = deployment.simulator;
  const payers = site.accountCodes().filter((code) => site.truth(code).access);
  const api = await deployment.startApi();
  const asked = { unknown: [] as Promise<TimedResponse>[], payers: [] as Promise<TimedResponse>[] };

  const imported = await importOnly(deployment, async (finished) => {
    // Reads start on a timer, so that slow responses do not reduce the load.
    const readEvery = (
      aSecond: number,
      into: Promise<TimedResponse>[],
      codeOf: (n: number) => unknown,
    ): NodeJS.Timeout => {
      const read = (): void => {
        const answer = api.ask(accessPath(String(codeOf(into.length))));
        answer.catch(() => undefined);
        into.push(answer);
      };
      read();
      return setInterval(read, 1000 / aSecond);
    };
    const timers = [
      readEvery(UNKNOWN_A_SECOND, asked.unknown, (n) => `free-${n}`),
      readEvery(PAYERS_A_SECOND, asked.payers, (n) => payers[(n * STRIDE) % payers.length]),
    ];
    await finished.finally(() => timers.forEach(clearInterval));
    await Promise.all([...asked.unknown, ...asked.payers]);
  });
  firstDay.push(imported);
  const [ofUnknown, ofPayers] = [await Promise.all(asked.unknown), await Promise.all(asked.payers)];
  assert.equal(replyOf(await api.ask(accessPath('free-afterwards'))).access, false);
  await api.stop();
  // This wipes the site, whose records would otherwise slow this process's garbage collection under later rows.
  site.goLive();

  const all = [...ofUnknown, ...ofPayers];
  const isPutOff = ({ status, headers }: TimedResponse): boolean => status === 503 && 'retry-after' in headers;
  const told = (answers: TimedResponse[], access: boolean): number =>
    answers.filter((answer) => !isPutOff(answer) && replyOf(answer).access === access).length;
  assert.equal(told(ofUnknown, true), 0, 'An unknown account was told yes.');
  const slowest = Math.max(...all.map(({ seconds }) => seconds));
  return {
    ...imported,
    reads:
      `slowest read ${figure(slowest)} s; ${told(ofPayers, false)} of ${ofPayers.length} payers told no; ` +
      `${all.filter(isPutOff).length} of ${all.length} reads answered 503`,
    readsAreGood: slowest <= SLOWEST_READ_SECONDS && told(ofPayers, false) === 0,
  };
}

/** Times the least work that any import must do. Returns the median of three runs. */
async function listAndInsert({ rig }: Bench, count: number): Promise<number> {
  const { simulator, pool } = await prepareEnvironment(rig, 'listing', PRODUCTION_RATE_LIMIT, mixed(count));
  const { apiKey, url } = simulator;
  const client = createClient({ apiKey, url, region: 'us' }, { signal: new AbortController().signal });
  await pool.query('create table listed (id text primary key, subscription json not null, invoice json)');

  async function run(): Promise<void> {
    for await (const page of list(client, 'subscriptions', {
      limit: PAGE,
      sort: 'updated_at',
      order: 'asc',
    }).eachPage()) {
      const ids = page.flatMap(({ activeInvoiceId }) => activeInvoiceId ?? []);
      const invoices = new Map<unknown, unknown>();
      for await (const invoice of list(client, 'invoices', { ids }).each()) invoices.set(invoice.id, invoice);
      const rows = page.map((each) => ({
        id: each.uuid,
        subscription: each,
        invoice: invoices.get(each.activeInvoiceId),
      }));
      await pool.query('insert into listed select * from json_populate_recordset(null::listed, $1)', [
        JSON.stringify(rows),
      ]);
    }
  }

  const times = [];
  while (times.length < 3) {
    times.push(await secondsOf(run));
    assert.equal((await pool.query('delete from listed')).rowCount, count);
  }
  return median(times);
}

export async function busyImport(bench: Bench): Promise<Row[]> {
  const few = bench.scaled(3000);
  const bare = await listAndInsert(bench, few);
  const small = await importUnderReads(bench, 'busy', few);
  const large = await importUnderReads(bench, 'busy_large', 10 * few);
  const [time, memory] = [large.seconds / small.seconds, large.workerPeakMb / small.workerPeakMb];
  return [
    {
      measure: `Import of ${figure(few)} subscriptions, under ${UNKNOWN_A_SECOND} reads a second for unknown accounts`,
      target: `at most ${MOST_TIMES_BARE} times listing and inserting them; no read over ${SLOWEST_READ_SECONDS} s; no payer told no`,
      billhook: `${figure(small.seconds)} s (${figure(small.seconds / bare)} times); ${small.reads}`,
      comparison: `listing and inserting: ${figure(bare)} s`,
      met: small.seconds <= MOST_TIMES_BARE * bare && small.readsAreGood,
      method:
        `An import is timed from the worker's being ready to \`import.finishedAt\`, and ${PAYERS_A_SECOND} payers a second ` +
        "are read too. Its comparison lists each page and its latest invoices through Recurly's SDK and inserts them in " +
        'one statement, with no reads and no rate limiter: the median of three.',
    },
    {
      measure: `The same for ${figure(10 * few)}`,
      target: `at most ${MOST_TIME} times the time, and ${MOST_MEMORY} times the worker's peak memory`,
      billhook: `${figure(large.seconds)} s (${figure(time)} times); ${figure(large.workerPeakMb)} MB (${figure(memory)} times); ${large.reads}`,
      comparison: `${figure(few)}: ${figure(small.seconds)} s, ${figure(small.workerPeakMb)} MB`,
      met: time <= MOST_TIME && memory <= MOST_MEMORY && large.readsAreGood,
    },
  ];
}
