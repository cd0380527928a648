/** Times every GET route and filter on two stores, one ten times the size of the other. */
import assert from 'node:assert/strict';
import type { Bench } from '../bench.js';
import { replyOf, type Api } from '../billhook.js';
import { median } from '../load.js';
import { figure, type Row } from '../report.js';
import { say } from '../rig.js';
import { deploySeeded, SEEDED, seededAccount, seededId, type Seeded } from '../seed.js';
import { measureCompare } from './compare.js';

const MOST_TIMES = 2;
const MOST_SEARCH_MS = 50;
const PAGE = 100;
const SAMPLES = 21;
/** Among so many reads of a millisecond or two, some look worse by chance. */
const DOUBTFUL_TIMES = 1.3;
const MORE_SAMPLES = 101;
/** A read that scans a table is slow enough to be judged by a few samples. */
const LEAST_SAMPLES = 3;
const SLOW_MS = 75;

type Query = Record<string, string>;

/** `route` is written as in /openapi.json. `expected` is the number of items in a right response, or text in it. */
interface Read {
  route: string;
  path: string;
  query: Query;
  expected: number | string;
}

interface Compared {
  target: string;
  smallMs: number;
  largeMs: number;
  times: number;
}

/** Each filter is left out, or takes one of its values. */
function combinations(filters: Record<string, string[]>): Query[] {
  return Object.entries(filters).reduce<Query[]>(
    (queries, [name, values]) =>
      queries.flatMap((query) => [query, ...values.map((value) => ({ ...query, [name]: value }))]),
    [{}],
  );
}

async function readsOf({ pool, rows, endpoints, run }: Seeded): Promise<Read[]> {
  const n = Math.ceil(rows / 2);
  const [account, id] = [seededAccount(n), seededId(n)];
  const provider = ['recurly', 'rebatepay'];
  const read = (route: string, values: string[], expected: Read['expected'], query: Query = {}): Read => {
    const left = [...values];
    return { route, path: route.replace(/\{\w+\}/g, () => encodeURIComponent(left.shift() ?? '')), query, expected };
  };
  const ofAccount = (name: string, expected: Read['expected'], query?: Query): Read =>
    read(`/v1/accounts/{provider}/{code}/${name}`, ['recurly', account], expected, query);

  const reads = [
    ofAccount('access', '"access":true'),
    ofAccount('details', '"unpaidInvoices"'),
    ofAccount('links', '"label"'),
    ofAccount('timeline', 1),
    ofAccount('timeline', 1, { since: '2020-01-01', until: '2100-01-01', limit: '10' }),
    ofAccount('timeline', 1, { order: 'desc', subscription: id }),
    ofAccount('timeline', 1, { cursor: '100' }),
    ...[account, account.toUpperCase(), id, seededId(n, 12), seededId(n, 9)].map((q) =>
      read('/v1/search', [], account, { q }),
    ),
    read('/v1/search', [], 0, { q: 'nobody' }),
    ...['S', account.slice(0, -2).toUpperCase()].map((q) => read('/v1/search', [], 20, { q, prefix: 'true' })),
    read('/v1/search', [], 0, { q: 'nobody', prefix: 'true' }),
    read('/v1/accounts', [], 10, { limit: '10', cursor: String(n) }),
    read('/v1/accounts/{provider}', ['recurly'], 10, { limit: '10', cursor: String(n) }),
    read('/v1/subscriptions/counts', [], '"paused":10,'),
    read('/v1/features', [], '"everyone"'),
    read('/v1/erasures/{id}', ['none'], 'no such erasure'),
    read('/v1/rekey', [], 'no such run'),
    read('/v1/subscriptions/{provider}/{id}', ['recurly', id], account),
    read('/v1/notifications/{id}', [`notification-${id}`], account),
    read('/v1/deliveries/{id}', [`dlv_${id}`], `evt_${id}`),
    read('/v1/endpoints', [], 2, { limit: '10', cursor: '10' }),
    read('/v1/endpoints/{id}', [endpoints[0]], endpoints[0]),
    read('/v1/reconcile/{id}', [run], `"driftCount":${Math.ceil(rows / 10)},`),
    read('/v1/status', [], '"notifications":10,'),
    read('/v1/temporal', [], '"workers"'),
    read('/metrics', [], 'billhook_store_up 1'),
  ];

  // Each filter has its column's name. The values are common, 1%, rare and absent: see seed.ts.
  const lists = {
    subscriptions: {
      status: ['active', 'past_due', 'paused'],
      plan: ['pro', 'legacy', 'none'],
      account: [account],
      provider,
    },
    notifications: { state: ['done', 'failed', 'pending'], account: [account, 'nobody'], provider },
    events: {
      type: ['subscription.renewed', 'access.changed', 'subscription.paused', 'none'],
      account: [account, 'nobody'],
    },
    deliveries: { state: ['delivered', 'dead', 'pending'], endpoint: endpoints, event: [`evt_${id}`] },
  };
  for (const [table, filters] of Object.entries(lists)) {
    reads.push(read(`/v1/${table}`, [], 10, { limit: '10', cursor: String(n) }));
    for (const query of combinations(filters)) {
      const where = ['true', ...Object.keys(query).map((name, index) => `${name} = $${index + 1}`)].join(' and ');
      const { rowCount } = await pool.query(
        `select from billhook.${table} where ${where} limit ${PAGE}`,
        Object.values(query),
      );
      reads.push(read(`/v1/${table}`, [], rowCount ?? NaN, query));
    }
  }
  return reads;
}

function targetOf({ path, query }: Read): string {
  return [path, new URLSearchParams(query).toString()].filter(Boolean).join('?');
}

async function time(api: Api, read: Read): Promise<number> {
  const answer = await api.ask(targetOf(read));
  const { expected } = read;
  const isRight =
    typeof expected === 'string'
      ? answer.status < 500 && answer.body.includes(expected)
      : replyOf<{ data: unknown[] }>(answer).data.length === expected;
  assert.ok(
    isRight,
    `${targetOf(read)} should give ${expected}, and answered ${answer.status}: ${answer.body.slice(0, 500)}`,
  );
  return answer.seconds * 1000;
}

/** The routes and filters that the API describes, and that no read here uses. */
async function leftOut(api: Api, reads: Read[]): Promise<string[]> {
  type Paths = Record<string, { get?: { parameters?: { name: string; in: string }[] } }>;
  const { paths } = replyOf<{ paths: Paths }>(await api.ask('/openapi.json'));
  const used = new Set(
    reads.flatMap(({ route, query }) => [route, ...Object.keys(query).map((name) => `${route}?${name}`)]),
  );
  return Object.entries(paths)
    .flatMap(([route, { get }]) =>
      get
        ? [route, ...(get.parameters ?? []).filter((each) => each.in === 'query').map(({ name }) => `${route}?${name}`)]
        : [],
    )
    .filter((each) => !used.has(each));
}

export async function reads(bench: Bench): Promise<Row[]> {
  const small = await bench.seeded();
  const large = await deploySeeded(bench, 'seeded_large', 10 * small.rows);
  const [smallApi, largeApi] = await Promise.all([small.startApi(), large.startApi()]);
  const [smallReads, largeReads] = await Promise.all([readsOf(small), readsOf(large)]);
  say(`Timing ${smallReads.length} reads`);

  async function compare(index: number, wanted: number): Promise<Compared> {
    const [smallRead, largeRead] = [smallReads[index] ?? assert.fail(), largeReads[index] ?? assert.fail()];
    const samples = { small: [] as number[], large: [] as number[] };
    const enoughAt = Date.now() + wanted * SLOW_MS;
    while (samples.large.length < (Date.now() < enoughAt ? wanted : LEAST_SAMPLES)) {
      samples.small.push(await time(smallApi, smallRead));
      samples.large.push(await time(largeApi, largeRead));
    }
    const [smallMs, largeMs] = [median(samples.small), median(samples.large)];
    return { target: targetOf(largeRead), smallMs, largeMs, times: largeMs / smallMs };
  }

  const measured = [];
  for (const index of smallReads.keys()) {
    const first = await compare(index, SAMPLES);
    measured.push(first.times > DOUBTFUL_TIMES ? await compare(index, MORE_SAMPLES) : first);
  }
  measured.sort((a, b) => b.times - a.times);
  const worst = measured[0] ?? assert.fail();
  const missed = measured.filter(({ times }) => times > MOST_TIMES);
  for (const { target, smallMs, largeMs } of missed)
    say(`  ${target}: from ${figure(smallMs)} ms to ${figure(largeMs)}`);
  const unmeasured = await leftOut(largeApi, largeReads);
  const searchMs = Math.max(
    ...measured.filter(({ target }) => target.startsWith('/v1/search')).map(({ largeMs }) => largeMs),
  );

  return [
    {
      measure: `The slowest search among ${figure(large.rows)} accounts, by a code, its start, a subscription or an invoice`,
      target: `under ${MOST_SEARCH_MS} ms`,
      billhook: `${figure(searchMs)} ms`,
      comparison: '',
      met: searchMs < MOST_SEARCH_MS,
    },
    {
      measure: `The worst of ${measured.length} reads, from ${figure(small.rows)} rows to ${figure(large.rows)}`,
      target: `at most ${MOST_TIMES} times the time`,
      billhook: [
        `${figure(worst.largeMs)} ms (${figure(worst.times)} times), \`${worst.target}\``,
        `${missed.length} over the target`,
        `the slowest took ${figure(Math.max(...measured.map(({ largeMs }) => largeMs)))} ms`,
        ...unmeasured.map((each) => `\`${each}\` was not measured`),
      ].join('; '),
      comparison: `${figure(small.rows)} rows: ${figure(worst.smallMs)} ms`,
      met: missed.length + unmeasured.length === 0,
      method:
        `The rows are ${SEEDED}. The reads are every GET route, /metrics, and each list's filters in every combination ` +
        `of common, rare and absent values. The two stores take turns, and each figure is the median of ${SAMPLES} ` +
        `reads over HTTP, or of at least ${LEAST_SAMPLES} slow ones. A ratio above ${DOUBTFUL_TIMES} is measured again with ` +
        `${MORE_SAMPLES}, and that figure stands. A total may come from billhook's cache.`,
    },
    await measureCompare(largeApi, large.rows),
  ];
}
