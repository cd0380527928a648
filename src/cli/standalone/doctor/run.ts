/** Each check reads only its own settings, so one bad setting hides no other, and no check falls back on a default. */
import { SECOND, MINUTE } from '../../../billing/time.js';
import type { Sealer } from '../../../runtime/seal.js';
import { parseSettings, type Environment } from '../../../server/config/index.js';
import { checkCredentials } from '../../../providers/index.js';
import { connect, hasCode } from '../../operator/connect.js';
import { span } from '../../../runtime/words.js';
import { messageOf } from '../../operator/program.js';
import { aheadOf, failed, fromError, ok, skipped, warning, type Result, type Service } from './check.js';
import { checkRecurly, compareWithStore } from './recurly.js';
import { checkStore, sealerOf } from './store.js';
import { checkNamespace, checkTemporal, checkWorkflowEndpoints } from './temporal.js';

const SIMULATED = skipped('The running service is a simulation. Stop it to check your own.');

export async function runChecks(own: Environment): Promise<(Result & { name: string })[]> {
  const service = await checkApi(own).catch(fromError);
  // A simulation has its own key, store, Temporal and site, so the settings would only contradict it.
  const simulating = service.facts?.status.simulating;
  const environment = simulating ? {} : own;
  const sealer = sealerIfValid(environment);

  const [store, temporal, recurly, endpoints] = await Promise.all([
    checkStore(environment, sealer, service.facts).catch(fromError),
    checkTemporal(environment, service.facts).catch(fromError),
    checkRecurly(environment).catch(fromError),
    checkWorkflowEndpoints(service.facts),
  ]);
  const results: Record<string, Result<unknown>> = {
    settings: simulating ? SIMULATED : checkSettings(own),
    API: service,
    store,
    Temporal: temporal,
    ...checkNamespace(temporal.facts, { sealer, store: store.facts?.id }),
    ...endpoints,
    'Recurly key': simulating ? SIMULATED : compareWithStore(recurly, store.facts),
    clock: checkClock({ "the store's": store.facts?.aheadMs, "Recurly's": recurly.facts?.aheadMs }),
  };
  return Object.entries(results).map(([name, { outcome, detail }]) => ({ name, outcome, detail }));
}

/** `undefined` if the key is missing or malformed, which the check of the settings reports. */
function sealerIfValid(environment: Environment): Sealer | undefined {
  try {
    return sealerOf(environment);
  } catch {
    return undefined;
  }
}

function checkSettings(environment: Environment): Result {
  try {
    const missing = checkCredentials(parseSettings(environment, ['BILLHOOK_ENCRYPTION_KEY']));
    return missing ? warning(missing) : ok('All are valid.');
  } catch (error) {
    return failed(messageOf(error).replace(/\n */g, ' '));
  }
}

async function checkApi(environment: Environment): Promise<Result<Service>> {
  try {
    const api = connect(environment);
    const askedAt = Date.now();
    const status = await api.call('GET', '/status');
    const facts = { api, status, aheadMs: aheadOf(Date.parse(status.now), askedAt) };
    return { ...ok('It answers, and takes the token.'), facts };
  } catch (error) {
    if (hasCode(error, 'settings', 'unauthorized', 'not_billhook', 'unavailable')) throw error;
    // A worker's host need not reach the API, and a first check may come before the first start.
    return warning(messageOf(error));
  }
}

/** `aheadMs` is how far this host is ahead of each clock that could be read. */
export function checkClock(aheadMs: Record<string, number | undefined>): Result {
  const read = Object.entries(aheadMs).flatMap(([whose, ms]) => (ms === undefined ? [] : [{ whose, ms }]));
  if (read.length === 0) return skipped("Neither the store's clock nor Recurly's could be read.");
  const off = read.filter(({ ms }) => Math.abs(ms) > 5 * SECOND);
  if (off.length === 0) return ok(`This host's clock agrees with ${read.map(({ whose }) => whose).join(' and ')}.`);

  const gaps = off.map(({ whose, ms }) => `${span(ms)} ${ms > 0 ? 'ahead of' : 'behind'} ${whose}`).join(' and ');
  const detail = `This host's clock is ${gaps}. Turn on time synchronisation (NTP); at 5 minutes, signatures are refused.`;
  return off.some(({ ms }) => Math.abs(ms) > MINUTE) ? failed(detail) : warning(detail);
}
