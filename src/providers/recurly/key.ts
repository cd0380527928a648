/** Connects a worker to Recurly with its RECURLY_API_KEY, and handles a worker that has no key. */
import { Failure } from '../../runtime/failure.js';
import { readInstallation } from '../../store/installation.js';
import { recordKeyMissing, recordKeyPresent, trackKey } from '../../store/key-health.js';
import type { Db } from '../../store/open.js';
import { connectApi, type RecurlyApi } from './api/index.js';
import { recurlyAccess, type RecurlySettings } from './settings.js';

export interface Key {
  /** Absent without a key. */
  api?: RecurlyApi;
  /**
   * Without a key, steps that would ask Recurly are skipped. This throws once the store follows a site, because
   * skipping would then lose work.
   */
  assertNotNeeded: () => Promise<void>;
  check: () => Promise<void>;
  close: () => Promise<void>;
}

export async function useKey(settings: RecurlySettings, db: Db): Promise<Key> {
  const access = recurlyAccess(settings);
  if (!access) return withoutKey(db, settings.RECURLY_STOP_FOLLOWING);
  if (settings.RECURLY_STOP_FOLLOWING)
    throw new Failure('settings', 'RECURLY_API_KEY and RECURLY_STOP_FOLLOWING are both set. Remove one of them.');

  await recordKeyPresent(db);
  const key = trackKey(db);
  const api = connectApi(access, db, settings.RECURLY_API_SHARE, key);
  let trying: Promise<unknown> | undefined;
  return {
    api,
    assertNotNeeded: () => Promise.resolve(),
    async check() {
      await recordKeyPresent(db);
      await key.renew();
      if (key.works()) return;
      // Try the key here, because other workers may get all the work. The request is not awaited, since it can wait
      // minutes for the rate limit.
      trying ??= Promise.allSettled([api.identify()]).then(() => (trying = undefined));
    },
    async close() {
      api.close();
      await key.forget();
    },
  };
}

async function withoutKey(db: Db, stopFollowing: boolean): Promise<Key> {
  async function assertNotNeeded(permanent: boolean): Promise<void> {
    const { site, keyHealth } = await readInstallation(db);
    if (!site || keyHealth === 'missing') return;
    throw new Failure(
      'no_api_key',
      `This store follows Recurly site ${site}, so every worker needs RECURLY_API_KEY. Set it. To stop following Recurly, stop every worker and start them with RECURLY_STOP_FOLLOWING=true and no key.`,
      { permanent },
    );
  }

  await recordKeyMissing(db, stopFollowing);
  await assertNotNeeded(true);
  return {
    // The worker cannot go on, but another can do the step.
    assertNotNeeded: () => assertNotNeeded(false),
    check: () => assertNotNeeded(true),
    close: () => Promise.resolve(),
  };
}
