import assert from 'node:assert/strict';
import pg from 'pg';
import { createSealer } from '../../../src/runtime/seal.js';
import { advanceWriteCount } from '../../../src/store/write-count.js';
import { install } from '../../../src/store/installation.js';
import { openPostgres } from '../../../src/store/open.js';
import { freshDatabase, sql } from '../../support/postgres.js';

describe('the write count, on PostgreSQL', () => {
  const WRITE = `insert into billhook.accounts (provider, code) values ('recurly', md5(random()::text))`;
  let url, store, writer;
  const advance = () => advanceWriteCount(store.db, 0, 'if_written');

  beforeEach(async () => {
    url = await freshDatabase();
    store = await openPostgres(url);
    await install(store.db, createSealer(Buffer.alloc(32)));
    writer = new pg.Client(url);
    await writer.connect();
    assert.equal(await advance(), 1);
  });
  afterEach(() => Promise.all([writer?.end(), store?.close()]));

  it('moves when a write is committed, and not before', async () => {
    await writer.query(`begin; ${WRITE}`);
    assert.equal(await advance(), 1);
    await writer.query('commit');
    assert.deepEqual([await advance(), await advance()], [2, 2]);
  });

  it('moves for each of two writes on one connection, without waiting for the second', async () => {
    await writer.query(WRITE);
    await writer.query(`begin; ${WRITE}`);
    assert.equal(await advance(), 2);
    await writer.query('commit');
    assert.deepEqual([await advance(), await advance()], [3, 3]);
  });

  it('keeps no writer waiting for another', async () => {
    await writer.query(`begin; ${WRITE}`);
    await sql(url, `set lock_timeout = 1; ${WRITE}`);
    assert.equal(await advance(), 2);
  });

  it('stays for the writes of an application in the same database', async () => {
    await writer.query('create table public.accounts (id int); insert into public.accounts values (1)');
    assert.equal(await advance(), 1);
  });

  it('gives a table its trigger at the next start, if a crash came between the migration and that', async () => {
    await writer.query('drop trigger note_write on billhook.accounts');
    await (await openPostgres(url)).close();
    await writer.query(WRITE);
    assert.equal(await advance(), 2);
  });
});
