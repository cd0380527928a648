import { syncProblem } from '../../../providers/recurly/sync-problem.js';
import { createSealer, type Sealer } from '../../../runtime/seal.js';
import { assertSameKey, readInstallation } from '../../../store/installation.js';
import { connectPostgres, type Db } from '../../../store/open.js';
import { checkRights, isPending } from '../../../store/rights.js';
import * as schema from '../../../store/schema.js';
import { unusable } from '../../../store/unusable.js';
import { databaseUrl, parseSettings, settingsMatching, type Environment } from '../../../server/config/index.js';
import { aheadOf, failed, ok, warning, type Result, type Service } from './check.js';

export interface StoreFacts extends Omit<Service['status']['recurly'], 'allowance'> {
  id?: string;
  aheadMs: number;
}

/** Reads only the key's setting, and throws if the key is missing or malformed. */
export function sealerOf(environment: Environment): Sealer {
  const given = settingsMatching(/^BILLHOOK_ENCRYPTION_KEY$/, environment);
  return createSealer(parseSettings(given, ['BILLHOOK_ENCRYPTION_KEY']).BILLHOOK_ENCRYPTION_KEY);
}

export async function checkStore(
  environment: Environment,
  sealer: Sealer | undefined,
  service: Service | undefined,
): Promise<Result<StoreFacts>> {
  const url = databaseUrl(parseSettings(settingsMatching(/^DATABASE_/, environment)));
  if (!url) {
    // The embedded store is never opened here: the running service holds its lock, and opening it would migrate it.
    if (!service) return failed('DATABASE_URL is not set. Set it, or start `billhook serve --dev`.');
    const facts = { ...service.status.recurly, aheadMs: service.aheadMs };
    const { storeProblem } = service.status;
    return { ...(storeProblem ? failed(storeProblem) : ok('The running service can reach its database.')), facts };
  }

  const { db, close } = connectPostgres(url);
  try {
    const result = await checkPostgres(db, sealer);
    // The service may connect as another role than this host does, or to another server.
    const ofService = service?.status.storeProblem;
    return ofService ? { ...result, ...failed(`The running service says: ${ofService}`) } : result;
  } catch (error) {
    throw unusable(error);
  } finally {
    await close();
  }
}

async function checkPostgres(db: Db, sealer: Sealer | undefined): Promise<Result<StoreFacts>> {
  const migrations = await checkRights(db);
  if (isPending(migrations)) {
    const state = migrations === 'none' ? "has none of billhook's tables" : "is behind this version's migrations";
    return failed(`PostgreSQL answers, but ${state}. \`billhook serve\` migrates it as it starts.`);
  }
  // `billhook migrate` leaves the tables empty.
  if ((await db.$count(schema.installation)) === 0)
    return ok('PostgreSQL answers and is migrated. No billhook has started on it yet.');

  const askedAt = Date.now();
  const installation = await readInstallation(db);
  if (sealer) assertSameKey(installation, sealer);
  const { id, site, keyHealth: key, now } = installation;
  const facts = { id, site, key, problem: syncProblem(installation)?.message ?? null, aheadMs: aheadOf(now, askedAt) };
  if (migrations === 'ahead') return { ...warning('A newer billhook has migrated it. Upgrade this one.'), facts };
  return { ...ok(`PostgreSQL answers and is migrated${sealer ? ', under this key' : ''}.`), facts };
}
