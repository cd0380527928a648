import type { Deps } from '../../delivery/deps.js';
import type { FetchingConnection } from '../contract.js';
import { fetchAccount, fetchSubscription } from './fetch.js';
import { useKey } from './key.js';
import { lookUp } from './look-up.js';
import type { RecurlyNotification } from './notification.js';
import type { RecurlySettings } from './settings.js';
import { sweep } from './sweep/index.js';

export async function connect(settings: RecurlySettings, shared: Deps): Promise<FetchingConnection> {
  const { api, assertNotNeeded, check, close } = await useKey(settings, shared.db);
  const deps = { ...shared, recurly: api };
  return {
    lookUp: (notification: RecurlyNotification) => assertNotNeeded().then(() => lookUp(deps, notification)),
    snapshots: fetchSubscription.bind(null, deps),
    snapshotsOfAccount: fetchAccount.bind(null, deps),
    catchUp: (run, request) => assertNotNeeded().then(() => sweep(deps, run, request)),
    check,
    close,
  };
}
