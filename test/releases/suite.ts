/** The same tests for each released version, on either database. None prunes, since the rows only grow older. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { evaluate } from '../../src/billing/evaluate.js';
import { changeAccounts } from '../../src/store/account-transaction.js';
import { findErased } from '../../src/store/erased.js';
import { findPayers } from '../../src/store/payers.js';
import { accounts, consoleSessions, events, subscriptions } from '../../src/store/schema.js';
import { policy } from '../src/billing/samples.js';
import { assertKept } from './assert-kept.js';
import { releases } from './recorded.js';
import { describeUnfinishedWork } from './unfinished-work.js';
import { upgrade } from './upgrade.js';

const journal = new URL('../../src/store/migrations/meta/_journal.json', import.meta.url);

/**
 * `load` puts a dump into a new database, and returns the settings that name it. `connect` gives a client of a real
 * Temporal server, which the deliveries to workflows need.
 */
export function describeReleases(database, load, connect = undefined) {
  assert.ok(releases.length > 0, 'No release is recorded');

  for (const release of releases) {
    const { version, dump, answers, setup, isBefore030 } = release;
    describe(`what ${version} stored, in ${database}`, () => {
      let today;
      before(async () => (today = await upgrade(setup, await load(dump))));
      after(() => today?.stop());

      // Drizzle passes over a migration that is dated before the last one applied.
      it('takes every later migration', async () => {
        const { rows } = await today.db.execute('select id from billhook_migrations.__drizzle_migrations');
        assert.equal(rows.length, JSON.parse(readFileSync(journal, 'utf8')).entries.length);
      });

      it('has its app stores yet to be read, unless the release followed them', () => {
        const { appStoresDue, appStoresSince, installedAt } = today.migrated;
        assert.deepEqual([appStoresDue, appStoresSince > installedAt], [isBefore030, isBefore030]);
      });

      it('gets every answer from the API that it got then', async () => {
        for (const [route, answer] of Object.entries(answers))
          assertKept({ [route]: answer }, { [route]: await today.get(route) });
      });

      it("has each subscription as today's rules would store it", async () => {
        const stored = await today.db.select().from(subscriptions);
        const payers = await findPayers(today.db, 'recurly', stored);
        for (const { id, snapshot, subscription } of stored)
          assert.equal(JSON.stringify(subscription), JSON.stringify(evaluate(snapshot, policy, payers.get(id))));
      });

      it('lists each account as its answer has it', async () => {
        // The list shows what each account's last event said.
        const told = (await today.get('/accounts')).data.filter(({ account }) => account !== setup.withheld);
        for (const { provider, account, ...listed } of told)
          assertKept(listed, await today.get(`/accounts/${provider}/${encodeURIComponent(account)}/access`));
      });

      it('gives a grant its seats', async () => {
        const { seats, override } = await today.get('/accounts/recurly/gone/access');
        assert.deepEqual([seats, override.quantity, override.addOns, override.subscriptions], [1, 1, [], []]);
      });

      if (setup.erased) {
        it('still knows which account was erased', async () => {
          const { hasAccount } = await findErased(today, 'recurly', { codes: [setup.erased, 'acme'] });
          assert.deepEqual([hasAccount(setup.erased), hasAccount('acme')], [true, false]);
        });
      }

      it('sends no event when every account is committed again', async () => {
        const before = await today.db.$count(events);
        const told = (await today.db.select().from(accounts)).filter(({ code }) => code !== setup.withheld);
        for (const { provider, code } of told)
          await changeAccounts({ ...today, policy }, provider, [code], () => ({ changes: new Map() }));
        assert.equal(await today.db.$count(events), before);
      });

      if (!isBefore030) {
        it('does not count a request again under its idempotency key', async () => {
          for (const { route, body, key } of setup.keyedRequests) {
            const answer = await today.api.call('PUT', route, { body, headers: { 'idempotency-key': key } });
            assert.deepEqual([answer.override, answer.customFeatures], [null, []]);
          }
        });

        it('refuses a change from before the last one', async () => {
          for (const { route, body } of setup.keyedRequests) {
            const change = today.api.call('PUT', route, { body: { ...body, ifUnchangedSince: 0 } });
            await assert.rejects(change, { code: 'out_of_date', message: /sam has changed/ });
          }
        });

        it("keeps the console's session", async () => {
          const { cookie, name } = setup.session;
          // A session lasts for hours, and the recording only grows older.
          await today.db.update(consoleSessions).set({ signedInAt: new Date() });
          const page = await fetch(`${today.url}/console/account?provider=recurly&code=acme`, { headers: { cookie } });
          assert.ok((await page.text()).includes(name));
        });
      }

      // Mocha runs these after the tests above, which need the store unchanged.
      describeUnfinishedWork(release, () => today, connect);
    });
  }
}
