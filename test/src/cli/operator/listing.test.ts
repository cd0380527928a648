import assert from 'node:assert/strict';
import { Writable } from 'node:stream';
import { mock } from 'node:test';
import { sql } from 'drizzle-orm';
import { listAll, useApi } from '../../../support/api.js';
import { operatorOf } from '../in-process.js';

describe('a listing of several pages', () => {
  const ROWS = 3001;
  const system = useApi();
  const { succeeds, json } = operatorOf(system);
  let requests;

  before(async () => {
    const each = sql.raw(`from generate_series(1, ${ROWS}) n`);
    for (const statement of [
      sql`accounts (provider, code, entitlement) select 'recurly', 'a' || n, case n when 1 then '[["oldest"],[]]' else '' end ${each}`,
      sql`subscriptions (provider, id, account, status, snapshot, subscription)
        select 'recurly', n, 'a' || n, 'expired', '{}', json_build_object('id', n::text, 'addOns', '[]'::json) ${each}`,
      sql`timeline (provider, account, at, type, summary, cause)
        select 'recurly', 'a2', to_timestamp(n), case n when 2500 then 'subscription.imported' else 't' end, 'entry ' || n, 'c' ${each}`,
      sql`notifications (id, provider, type, received_at, notification) select n, 'recurly', 't', now(), '{}' ${each}`,
      sql`endpoints (id, events) values ('ep_1', '{*}')`,
      sql`events (id, type, provider, sealed_body) values ('evt_1', 't', 'recurly', '')`,
      sql`deliveries (id, event, endpoint, state) select n, 'evt_1', 'ep_1', 'dead' ${each}`,
    ])
      await system.store.db.execute(sql`insert into billhook.${statement}`);
    await system.store.db.execute(sql`delete from billhook.subscriptions where account = 'a2'`);
  });
  beforeEach(() => (requests = mock.method(globalThis, 'fetch').mock));
  afterEach(() => mock.restoreAll());
  const pagesRead = () => requests.calls.filter((call) => call.arguments[0].searchParams.has('limit')).length;

  for (const words of [
    'accounts',
    'accounts --csv',
    'accounts --json',
    'list --ids',
    'timeline a2',
    'notifications --limit 9999',
  ]) {
    it(`stops reading, and says nothing, when the pipe closes: ${words}`, async () => {
      const closed = Object.assign(new Error('write EPIPE'), { code: 'EPIPE' });
      const { stderr } = await succeeds(words, { stdout: new Writable({ write: (_, __, done) => done(closed) }) });
      assert.deepEqual({ stderr, pages: pagesRead() }, { stderr: '', pages: 2 });
    });
  }

  it('asks for no more while its reader is behind', async () => {
    const pagesAtEachWrite = [];
    const stdout = new Writable({
      // The reader takes as long as a request for a page does.
      write: (_, __, done) =>
        void system.api.call('GET', '/accounts').then(() => (pagesAtEachWrite.push(pagesRead()), done())),
    });
    await succeeds('accounts --csv', { stdout });
    assert.deepEqual(pagesAtEachWrite, [2, 3, 4, 4]);
  });

  it('prints the first deliveries of a retry before it has read the last, and goes on if the pipe closes', async () => {
    const pagesAtEachWrite = [];
    const closed = Object.assign(new Error('write EPIPE'), { code: 'EPIPE' });
    const stdout = new Writable({ write: (_, __, done) => (pagesAtEachWrite.push(pagesRead()), done(closed)) });
    const { stderr } = await succeeds('retry --all --dry-run', { stdout });
    // The endpoints and the pending deliveries take a page each.
    assert.deepEqual([pagesAtEachWrite, stderr], [[4], '3,001 would be retried.\n']);
    const all = await json('retry --endpoint ep_1 --dry-run');
    assert.deepEqual([all.length, all.at(-1)], [ROWS, { id: '1', outcome: 'dry_run', detail: 't' }]);
  });

  it('prints one JSON array, and one CSV header', async () => {
    const all = await listAll(system.api, '/accounts', { limit: 1000 });
    assert.equal((await succeeds('accounts --json')).stdout, `${JSON.stringify(all, null, 2)}\n`);
    const { stdout, stderr } = await succeeds('accounts --csv');
    assert.deepEqual(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => line.split(',')[1]),
      ['account', ...all.map(({ account }) => account)],
    );
    assert.equal(stderr, '3,001 accounts.\n');
  });

  it('keeps a column that only the last page fills, under its heading', async () => {
    const lines = (await succeeds('accounts')).stdout.trimEnd().split('\n');
    assert.equal(lines.length, ROWS + 1);
    assert.equal(lines.at(-1).indexOf('oldest'), lines[0].indexOf('PLANS'));
  });

  it('stops at --limit, and says that there are more', async () => {
    const { stdout, stderr } = await succeeds('notifications --limit 1000 --json');
    assert.deepEqual([JSON.parse(stdout).length, stderr], [1000, 'These are the newest 1000. --limit shows more.\n']);
  });

  it('reads a timeline once, and warns of an import that came within or after its range', async () => {
    for (const words of ['timeline a2', 'timeline a2 --until 1970-01-01T00:10:00Z']) {
      requests.resetCalls();
      assert.match((await succeeds(words)).stderr, /first saw a subscription at 1970-01-01 00:41:40Z/);
      assert.ok(pagesRead() <= 4, `${words} read ${pagesRead()} pages`);
    }
  });

  it("shows an account's last entries from one page of its timeline", async () => {
    const [{ timeline, earlierEntries }] = await json('show a2');
    assert.deepEqual([timeline[0].summary, timeline.at(-1).summary], [`entry ${ROWS - 9}`, `entry ${ROWS}`]);
    assert.deepEqual({ pages: pagesRead(), earlierEntries }, { pages: 1, earlierEntries: 500 });
    assert.match((await succeeds('show a2')).stdout, /has 500 or more earlier/);
  });
});
