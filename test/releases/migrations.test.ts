/** The previous release's API goes on reading while the later migrations run, and afterwards. */
import assert from 'node:assert/strict';
import { PGlite } from '@electric-sql/pglite';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { PREVIOUS_RELEASE } from '../../chaos/releases.js';
import { MIGRATIONS } from '../../src/store/rights.js';
import { releases } from './recorded.js';

const COLUMNS = `
  select table_name || '.' || column_name "name", udt_name "type", is_nullable = 'YES' "isNullable",
    is_nullable = 'NO' and column_default is null and is_identity = 'NO' "isRequired"
  from information_schema.columns where table_schema = 'billhook'`;
const LOCKED_AGAINST_READS = `
  select relname from pg_locks join pg_class on oid = relation where mode = 'AccessExclusiveLock' and relname = any($1)`;
/** Building an index, checking a constraint and rewriting a table each count as a scan. Some tables have only one row. */
const SCANS = `
  select coalesce(sum(seq_scan + coalesce(idx_scan, 0)), 0)::int scans from pg_stat_xact_user_tables
  where relname = any($1) and not exists (select from pg_attribute where attrelid = relid and attname = 'only_row')`;

describe(`the migrations since ${PREVIOUS_RELEASE}`, () => {
  const slowUnderLock = [];
  let oldColumns, newColumns;

  before(async () => {
    const database = await PGlite.create();
    const rows = async (query, ...values) => (await database.query(query, values)).rows;
    await database.exec(releases.find(({ version }) => version === PREVIOUS_RELEASE).dump);
    oldColumns = await rows(COLUMNS);
    const tables = oldColumns.map(({ name }) => name.split('.')[0]);
    const scans = async () => (await rows(SCANS, tables))[0].scans;
    const [{ at }] = await rows('select max(created_at)::float8 "at" from billhook_migrations.__drizzle_migrations');

    for (const { sql: statements } of readMigrationFiles(MIGRATIONS).filter(({ folderMillis }) => folderMillis > at)) {
      await database.exec('begin');
      for (const statement of statements) {
        const scansBefore = await scans();
        await database.exec(statement);
        const locked = await rows(LOCKED_AGAINST_READS, tables);
        if (locked.length > 0 && (await scans()) > scansBefore) slowUnderLock.push({ locked, statement });
      }
      await database.exec('commit');
    }
    newColumns = await rows(COLUMNS);
    await database.close();
  });

  it('go through no table while they keep reads waiting', () => {
    // The cure is to put the slow statement first, or in a migration of its own.
    assert.deepEqual(slowUnderLock, []);
  });

  it('keep each column, with its type and its rule about null', () => {
    const shape = ({ name, type, isNullable }) => `${name} ${type} ${isNullable ? 'null' : 'not null'}`;
    const kept = new Set(newColumns.map(shape));
    assert.deepEqual(
      oldColumns.map(shape).filter((column) => !kept.has(column)),
      [],
    );
  });

  it("require no value that the previous release's inserts leave out", () => {
    const tables = new Set(oldColumns.map(({ name }) => name.split('.')[0]));
    const required = (columns) =>
      columns.filter(({ name, isRequired }) => isRequired && tables.has(name.split('.')[0])).map(({ name }) => name);
    assert.deepEqual(
      required(newColumns).filter((name) => !required(oldColumns).includes(name)),
      [],
    );
  });
});
