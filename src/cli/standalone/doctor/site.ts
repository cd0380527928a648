/** Runs the site check wherever the store is, so that the check shares billhook's budget of requests. */
import { SECOND } from '../../../billing/time.js';
import { recurlyAccess } from '../../../providers/recurly/settings.js';
import { checkSite, type SiteCheckOptions } from '../../../providers/recurly/site-check/index.js';
import { TIME_LIMIT, type SiteReport } from '../../../providers/recurly/site-check/report.js';
import { Failure } from '../../../runtime/failure.js';
import { databaseUrl, parseSettings, settingsMatching, type Environment } from '../../../server/config/index.js';
import { assertSameKey, readInstallation } from '../../../store/installation.js';
import { connectPostgres } from '../../../store/open.js';
import { checkRights } from '../../../store/rights.js';
import * as schema from '../../../store/schema.js';
import { unusable } from '../../../store/unusable.js';
import { connect, statusOfService } from '../../operator/connect.js';
import { sealerOf } from './store.js';

const SETTINGS = /^(RECURLY_(API_|REGION)|DATABASE_|BILLHOOK_TIMER_MARGIN)/;

export async function runSiteCheck(environment: Environment, details: boolean): Promise<SiteReport> {
  const settings = parseSettings(settingsMatching(SETTINGS, environment));
  const [access, url] = [recurlyAccess(settings), databaseUrl(settings)];
  const { RECURLY_API_SHARE: share, BILLHOOK_TIMER_MARGIN: marginMs } = settings;
  const options = access && { access, share, marginMs, details };
  if (options && url) return checkWithPostgres(options, url, environment);

  // The embedded store is never opened here: the running service holds its lock, and opening it would migrate it.
  const status = await statusOfService(environment);
  const followsRecurly = status && !status.simulating && status.recurly.key !== 'missing';
  if (followsRecurly || (status?.simulating && !options)) {
    const api = connect(environment, { timeoutMs: TIME_LIMIT + 10 * SECOND });
    const report = await api.call('POST', '/site-check', { query: { details: String(details) } });
    const whose = status.simulating
      ? 'This is the simulated site of the running service. Set RECURLY_API_KEY to check your own.'
      : 'The running service made the check, with its own key.';
    return { ...report, notes: [whose, ...report.notes] };
  }
  if (!options) throw new Failure('settings', 'RECURLY_API_KEY is not set. Set it to a read-only key of your site.');
  return checkSite(options);
}

async function checkWithPostgres(
  options: SiteCheckOptions,
  url: string,
  environment: Environment,
): Promise<SiteReport> {
  const { db, close } = connectPostgres(url);
  try {
    const migrations = await checkRights(db);
    if (migrations === 'behind')
      throw new Failure('store', "The store is behind this version's migrations. Finish the upgrade first.");
    if (migrations === 'none' || (await db.$count(schema.installation)) === 0) return await checkSite(options);

    const sealer = sealerOf(environment);
    assertSameKey(await readInstallation(db), sealer);
    return await checkSite({ ...options, store: { db, sealer } });
  } catch (error) {
    throw error instanceof Failure ? error : unusable(error);
  } finally {
    await close();
  }
}
