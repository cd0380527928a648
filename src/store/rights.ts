/** Checks, without writing, that PostgreSQL is migrated and takes writes, and that the role has its rights. */
import { fileURLToPath } from 'node:url';
import { sql, type SQL } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import { Failure } from '../runtime/failure.js';
import { only } from './rows.js';
import { cannotUse } from './unusable.js';

export const MIGRATIONS = {
  migrationsFolder: fileURLToPath(new URL('migrations', import.meta.url)),
  migrationsSchema: 'billhook_migrations',
};

export const JOURNAL = sql`billhook_migrations.__drizzle_migrations`;

type Db = Pick<PgDatabase<PgQueryResultHKT>, 'select' | '$count'>;

const GRANT = 'Give it the grants in docs/guides/postgresql.md';

type MigrationState = 'none' | 'behind' | 'current' | 'ahead';

/** The catalogue is open to every role, whereas a look-up by name needs USAGE on the schema. */
const RELATIONS = sql`(
  select class.oid, relkind, relname, relowner, relnamespace, nspname
  from pg_class class join pg_namespace namespace on namespace.oid = relnamespace
  where nspname in ('billhook', 'billhook_migrations') and relkind in ('r', 'S')
) relations`;
const IS_JOURNAL = sql`nspname = 'billhook_migrations' and relkind = 'r'`;

const lacksUsage = (schema: string): SQL => sql`
  select 'USAGE on the schema ' || nspname from pg_namespace
  where nspname = ${schema} and not has_schema_privilege(oid, 'usage')`;

const TO_INSPECT = sql`
  ${lacksUsage('billhook_migrations')}
  union all
  select 'SELECT on ' || nspname || '.' || relname from ${RELATIONS}
  where ${IS_JOURNAL} and not has_table_privilege(oid, 'select')`;

// The migrator begins with CREATE SCHEMA IF NOT EXISTS, which needs the right even where the schema does exist.
const TO_MIGRATE = sql`
  select 'CREATE on the database ' || current_database() where not has_database_privilege(current_database(), 'create')
  union all
  select 'CREATE on the schema ' || nspname from pg_namespace
  where nspname in ('billhook', 'billhook_migrations') and not has_schema_privilege(oid, 'create')
  union all
  select distinct 'ownership of the tables, which belong to ' || pg_get_userbyid(relowner) from ${RELATIONS}
  where not pg_has_role(relowner, 'usage')`;

const TO_RUN = sql`
  ${lacksUsage('billhook')}
  union all
  select privileges || ' on ' || string_agg('billhook.' || relname, ', ' order by relname) from (
    select relname, string_agg(privilege, ', ' order by privilege) privileges
    from ${RELATIONS}, unnest(case relkind when 'S' then '{USAGE}' else '{SELECT,INSERT,UPDATE,DELETE}' end::text[]) privilege
    where nspname = 'billhook'
      and not case relkind when 'S' then has_sequence_privilege(oid, privilege) else has_table_privilege(oid, privilege) end
    group by relname
  ) lacking group by privileges`;

async function assertNoneLacking(db: Db, lacking: SQL, purpose: string, cure: string): Promise<void> {
  const rows = await db
    .select({ role: sql<string>`current_user`, what: sql<string>`what` })
    .from(sql`(${lacking}) lacking (what)`);
  const list = rows.map(({ what }) => what).join('; ');
  if (rows[0]) throw cannotUse(`${purpose}, the role ${rows[0].role} lacks ${list}`, cure);
}

async function assertNotReadOnly(db: Db): Promise<void> {
  const { isStandby, isReadOnly } = only(
    await db
      .select({ isStandby: sql<boolean>`standby`, isReadOnly: sql<boolean>`read_only` })
      .from(
        sql`(select pg_is_in_recovery(), current_setting('transaction_read_only')::boolean) server (standby, read_only)`,
      ),
  );
  if (isStandby)
    throw cannotUse('the server is a read-only standby', 'Promote it, or point DATABASE_URL at the primary');
  if (isReadOnly)
    throw cannotUse(
      'it is read-only, because default_transaction_read_only is on',
      'Turn that off for the server, the database and the role, or point DATABASE_URL at the primary. Some hosts turn it on when the disk is full',
    );
}

const assertMayRun = (db: Db): Promise<void> => assertNoneLacking(db, TO_RUN, 'to run billhook', GRANT);

/** Why a store that answers reads would refuse a write, if it would. */
export async function whyUnwritable(db: Db): Promise<string | null> {
  try {
    await assertNotReadOnly(db);
    await assertMayRun(db);
    return null;
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}

async function migrationState(db: Db): Promise<MigrationState> {
  if ((await db.$count(RELATIONS, IS_JOURNAL)) === 0) return 'none';
  const [latest] = await db.select({ at: sql`max(created_at)`.mapWith(Number) }).from(JOURNAL);
  const wanted = Math.max(...readMigrationFiles(MIGRATIONS).map(({ folderMillis }) => folderMillis));
  if (!latest?.at) return 'none';
  if (latest.at === wanted) return 'current';
  return latest.at < wanted ? 'behind' : 'ahead';
}

export const isPending = (migrated: MigrationState): boolean => migrated === 'none' || migrated === 'behind';

/** Refuses a read-only server, and a role that lacks the rights to migrate or, if nothing is pending, to run. */
export async function checkRights(db: Db): Promise<MigrationState> {
  await assertNotReadOnly(db);
  await assertNoneLacking(db, TO_INSPECT, 'to see what is migrated', GRANT);
  const migrated = await migrationState(db);
  if (isPending(migrated)) {
    const cure = 'Grant that, or run `billhook migrate` with the DATABASE_URL of a role that has it';
    await assertNoneLacking(db, TO_MIGRATE, 'to apply the pending migrations', cure);
  } else await assertMayRun(db);
  return migrated;
}
