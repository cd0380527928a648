/** Each check reads only its own settings, so that one mistake hides no other, and no check falls back on a default. */
import { SECOND, MINUTE } from '../../../billing/time.js';
import { createSealer } from '../../../seal.js';
import type { ApiClient, Reply } from '../../../api/client.js';
import { parseSettings, type Environment } from '../../../config/index.js';
import { encryptionKey } from '../../../setting-values.js';
import { connect, hasCode } from '../../operator/connect.js';
import { span } from '../../operator/format.js';
import { messageOf } from '../../operator/program.js';
import { aheadOf, attempt, failed, ok, skipped, warning, type Check, type Finding, type Verdict } from './check.js';
import { askRecurly, judgeKey } from './recurly.js';
import { lookAtStore } from './store.js';
import { judgeTemporal, lookAtTemporal } from './temporal.js';
import { checkCredentials } from '../../../providers/index.js';

export interface Service {
  api: ApiClient;
  status: Reply<'GET', '/status'>;
  aheadMs: number;
}

export async function examine(environment: Environment): Promise<Check[]> {
  const { data: key } = encryptionKey.safeParse(environment.BILLHOOK_ENCRYPTION_KEY);
  const fingerprint = key && createSealer(key).fingerprint;

  const service = await attempt(() => askService(environment));
  const [store, temporal, recurly] = await Promise.all([
    attempt(() => lookAtStore(environment, fingerprint, service.facts)),
    attempt(() => lookAtTemporal(environment, service.facts)),
    attempt(() => askRecurly(environment)),
  ]);
  const verdicts: Record<string, Verdict> = {
    settings: judgeSettings(environment),
    API: service.verdict,
    store: store.verdict,
    Temporal: temporal.verdict,
    ...judgeTemporal(temporal.facts, { key: fingerprint, store: store.facts?.id }),
    'Recurly key': judgeKey(recurly, store.facts),
    clock: judgeClock({ "the store's": store.facts?.aheadMs, "Recurly's": recurly.facts?.aheadMs }),
  };
  return Object.entries(verdicts).map(([name, verdict]) => ({ name, ...verdict }));
}

function judgeSettings(environment: Environment): Verdict {
  try {
    const missing = checkCredentials(parseSettings(environment, ['BILLHOOK_ENCRYPTION_KEY']));
    return missing ? warning(missing) : ok('All are valid.');
  } catch (error) {
    return failed(messageOf(error).replace(/\n */g, ' '));
  }
}

async function askService(environment: Environment): Promise<Finding<Service>> {
  try {
    const api = connect({ environment: () => environment });
    const askedAt = Date.now();
    const status = await api.call('GET', '/status');
    const facts = { api, status, aheadMs: aheadOf(Date.parse(status.now), askedAt) };
    return { verdict: ok('It answers, and takes the token.'), facts };
  } catch (error) {
    if (hasCode(error, 'settings', 'unauthorized', 'not_billhook', 'unavailable')) throw error;
    // A worker's host need not reach the API, and a first check may come before the first start.
    return { verdict: warning(messageOf(error)) };
  }
}

/** `aheadMs` is how far this host is ahead of each clock that could be read. */
export function judgeClock(aheadMs: Record<string, number | undefined>): Verdict {
  const read = Object.entries(aheadMs).flatMap(([whose, ms]) => (ms === undefined ? [] : [{ whose, ms }]));
  if (read.length === 0) return skipped("Neither the store's clock nor Recurly's could be read.");
  const off = read.filter(({ ms }) => Math.abs(ms) > 5 * SECOND);
  if (off.length === 0) return ok(`This host's agrees with ${read.map(({ whose }) => whose).join(' and ')}.`);

  const gaps = off.map(({ whose, ms }) => `${span(ms)} ${ms > 0 ? 'ahead of' : 'behind'} ${whose}`).join(' and ');
  const detail = `This host's is ${gaps}. Turn on time synchronisation (NTP); at 5 minutes, signatures are refused.`;
  return off.some(({ ms }) => Math.abs(ms) > MINUTE) ? failed(detail) : warning(detail);
}
