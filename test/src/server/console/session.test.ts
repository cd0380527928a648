import assert from 'node:assert/strict';
import { sql } from 'drizzle-orm';
import { createSealer } from '../../../../src/runtime/seal.js';
import { parseSettings } from '../../../../src/server/config/index.js';
import { signedInLink } from '../../../../src/server/console/sign-in.js';
import { pruneOldRows } from '../../../../src/store/prune.js';
import { consoleSessions } from '../../../../src/store/schema.js';
import { advanceWriteCount, detectRestore } from '../../../../src/store/write-count.js';
import { serveApi, startApi } from '../../../support/api.js';
import { openDump } from '../../../support/dump.js';

describe('a console session', () => {
  let system, db, others;
  beforeEach(async () => {
    system = await startApi();
    [db, others] = [system.store.db, []];
  });
  afterEach(() => Promise.all([system, ...others].map((each) => each.stop())));

  async function restartedWith(env, parts = {}) {
    others.push(await serveApi({ ...system.store, ...parts }, { ...system.env, ...env }));
    return others.at(-1);
  }
  const send = (path, { cookie = '', form, to = system } = {}) =>
    fetch(`${to.service.apiUrl}/console${path}`, {
      redirect: 'manual',
      headers: { cookie },
      ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    });
  const cookieOf = (response) => response.headers.get('set-cookie')?.split(';')[0];
  const trySignIn = (name = 'Sam') => send('/sign-in', { form: { name, token: system.env.BILLHOOK_SUPPORT_TOKEN } });
  const signIn = async (name) => cookieOf(await trySignIn(name));
  const signOut = (cookie, to) => send('/sign-out', { cookie, form: {}, to });
  const reads = async (cookie, to) => (await send('?q=nobody', { cookie, to })).status;

  it('leaves neither its cookie nor its token in the store', async () => {
    const [, value] = (await signIn()).split('=');
    const [row, ...more] = (await openDump(system.store)).filter((line) => line.startsWith('console_sessions'));
    assert.deepEqual([row.includes(value), row.includes(system.env.BILLHOOK_SUPPORT_TOKEN), more], [false, false, []]);
    const [{ cookieDigest }] = await db.select().from(consoleSessions);
    assert.equal(await reads(`billhook_session=${cookieDigest}`), 401);
  });

  it("does not begin with the application's token", async () => {
    const response = await send('/sign-in', { form: { name: 'Sam', token: system.env.BILLHOOK_APP_TOKEN } });
    assert.deepEqual([response.status, await db.$count(consoleSessions)], [401, 0]);
    assert.match(await response.text(), /role="alert">That is the application's token/);
  });

  it("ends without ending anyone else's", async () => {
    const [sam, alex] = [await signIn('Sam'), await signIn('Alex')];
    await signOut(sam);
    assert.deepEqual([await reads(sam), await reads(alex)], [401, 200]);
  });

  it('lapses after 12 hours, and is then pruned', async () => {
    const age = (interval) => db.update(consoleSessions).set({ signedInAt: sql`signed_in_at - ${interval}::interval` });
    const old = await signIn('Old');
    await age('2 minutes');
    const recent = await signIn('Recent');
    await age('11 hours 59 minutes');
    assert.deepEqual([await reads(old), await reads(recent)], [401, 200]);
    await pruneOldRows(db, []);
    assert.deepEqual(await db.select({ name: consoleSessions.name }).from(consoleSessions), [{ name: 'Recent' }]);
  });

  it('ends when its token is replaced, and not while the token is still listed', async () => {
    const [cookie, fresh] = [await signIn(), 'x'.repeat(16)];
    const both = await restartedWith({ BILLHOOK_SUPPORT_TOKEN: `${fresh},${system.env.BILLHOOK_SUPPORT_TOKEN}` });
    const replaced = await restartedWith({ BILLHOOK_SUPPORT_TOKEN: fresh });
    assert.deepEqual([await reads(cookie, both), await reads(cookie, replaced)], [200, 401]);
  });

  it('outlives a change of the encryption key, and can still be ended', async () => {
    const cookie = await signIn();
    const rekeyed = await restartedWith({}, { sealer: createSealer(Buffer.alloc(32, 1)) });
    assert.equal(await reads(cookie, rekeyed), 200);
    await signOut(cookie, rekeyed);
    assert.equal(await reads(cookie), 401);
  });

  it('does not come back with a backup that was made before it was ended', async () => {
    const cookie = await signIn();
    const [backup, countInBackup] = [await db.select().from(consoleSessions), await advanceWriteCount(db, 0, 'always')];
    await signOut(cookie);
    const countInTemporal = await advanceWriteCount(db, countInBackup, 'if_written');

    await db.insert(consoleSessions).values(backup);
    await db.execute(sql`update billhook.installation set heartbeat = ${countInBackup}`);
    assert.equal(await detectRestore(db, countInTemporal), true);
    assert.deepEqual([await reads(cookie), await reads(await signIn())], [401, 200]);
  });

  it('goes on reading while the store is read-only, and the page says what could not be done', async () => {
    const cookie = await signIn();
    await db.execute(sql`set default_transaction_read_only = on`);
    try {
      assert.equal(await reads(cookie), 200);
      const [signingIn, signingOut] = [await trySignIn(), await signOut(cookie)];
      assert.deepEqual([signingIn.status, cookieOf(signingIn)], [503, undefined]);
      assert.match(await signingIn.text(), /role="alert">billhook cannot sign you in, because its database/);
      assert.deepEqual([signingOut.status, cookieOf(signingOut)], [503, 'billhook_session=']);
      assert.match(await signingOut.text(), /role="alert">This browser is signed out\. billhook could not end/);
    } finally {
      await db.execute(sql`set default_transaction_read_only = off`);
    }
  });

  it('is neither trusted nor lost while the store cannot be read', async () => {
    const cookie = await signIn();
    await db.execute(sql`alter table billhook.console_sessions rename to away`);
    const response = await send('?q=nobody', { cookie });
    await db.execute(sql`alter table billhook.away rename to console_sessions`);
    assert.deepEqual([response.status, cookieOf(response), await reads(cookie)], [503, undefined, 200]);
  });

  it("begins anew at each visit to a simulation's link, which no other service takes", async () => {
    const to = await restartedWith({}, { simulation: { clock: { aheadMs: 0 } } });
    const link = signedInLink('', parseSettings(system.env)).replace('/console', '');
    assert.ok(!link.includes(system.env.BILLHOOK_API_TOKEN));
    const first = cookieOf(await send(link, { to }));
    await signOut(first, to);
    const second = cookieOf(await send(link, { to }));
    assert.deepEqual([await reads(first, to), (await send('/failures', { cookie: second, to })).status], [401, 200]);
    assert.deepEqual([cookieOf(await send(`${link}x`, { to })), (await send(link)).status], [undefined, 404]);
  });
});
