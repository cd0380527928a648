import { fileURLToPath } from 'node:url';
import { max } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { bigint, pgSchema } from 'drizzle-orm/pg-core';
import { Failure, toFailure } from '../../../failure.js';
import { assertSameKey, readInstallation } from '../../../store/installation.js';
import { connectPostgres, unusable, type Db } from '../../../store/open.js';
import type { ServiceStatus } from '../../../api/status.js';
import { syncProblem } from '../../../providers/recurly/sync-problem.js';
import { databaseUrl, parseSettings, type Environment } from '../../../config/index.js';
import { settingsLike } from '../../operator/connect.js';
import { aheadOf, failed, ok, warning, type Finding } from './check.js';
import type { Service } from './examine.js';

export interface StoreFacts extends Omit<ServiceStatus['recurly'], 'allowance'> {
  id?: string;
  aheadMs: number;
}

const UNDEFINED_TABLE = '42P01';
const migrationsFolder = fileURLToPath(new URL('../../../store/migrations', import.meta.url));
const appliedMigrations = pgSchema('billhook_migrations').table('__drizzle_migrations', {
  writtenAt: bigint('created_at', { mode: 'number' }),
});

export async function lookAtStore(
  environment: Environment,
  fingerprint: string | undefined,
  service: Service | undefined,
): Promise<Finding<StoreFacts>> {
  const url = databaseUrl(parseSettings(settingsLike(/^DATABASE_/, environment)));
  if (!url) {
    // The embedded store is never opened here: the running service holds its lock, and opening it would migrate it.
    if (!service) return { verdict: failed('DATABASE_URL is not set. Set it, or start `billhook serve --dev`.') };
    const facts = { ...service.status.recurly, aheadMs: service.aheadMs };
    return { verdict: ok("The running service's answers."), facts };
  }

  const { db, close } = connectPostgres(url);
  try {
    return await lookAtPostgres(db, fingerprint);
  } catch (error) {
    throw error instanceof Failure ? error : unusable(error);
  } finally {
    await close();
  }
}

async function lookAtPostgres(db: Db, fingerprint: string | undefined): Promise<Finding<StoreFacts>> {
  const applied = await latestMigration(db);
  const wanted = Math.max(...readMigrationFiles({ migrationsFolder }).map(({ folderMillis }) => folderMillis));
  if (applied < wanted) {
    const state = applied === 0 ? "has none of billhook's tables" : "is behind this version's migrations";
    return { verdict: failed(`PostgreSQL answers, but ${state}. \`billhook serve\` migrates it as it starts.`) };
  }

  const askedAt = Date.now();
  const installation = await readInstallation(db);
  if (fingerprint) assertSameKey(installation, fingerprint);
  const { id, site, keyHealth: key, now } = installation;
  const facts = {
    id,
    site,
    key,
    problem: syncProblem(installation)?.message ?? null,
    aheadMs: aheadOf(now, askedAt),
  };
  if (applied > wanted) return { verdict: warning('A newer billhook has migrated it. Upgrade this one.'), facts };
  return { verdict: ok(`PostgreSQL answers and is migrated${fingerprint ? ', under this key' : ''}.`), facts };
}

async function latestMigration(db: Db): Promise<number> {
  try {
    const [latest] = await db.select({ at: max(appliedMigrations.writtenAt) }).from(appliedMigrations);
    return latest?.at ?? 0;
  } catch (error) {
    if (toFailure(error).message.endsWith(UNDEFINED_TABLE)) return 0;
    throw error;
  }
}
