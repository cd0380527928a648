/** The problems that need a person. The commands and the console both show them. */
import { createCatalog } from '../../billing/features.js';
import { providerNames } from '../../billing/model.js';
import { toFailure } from '../../runtime/failure.js';
import { count, span } from '../../runtime/words.js';
import type { ApiClient, Reply } from './client.js';

type ServiceStatus = Reply<'GET', '/status'>;

const LONGEST_WAIT_MS = 15 * 60_000;
/** BILLHOOK_RECONCILE_EVERY is at most a day. */
const LONGEST_WITHOUT_RECONCILE_MS = 25 * 3_600_000;

export const TEMPORAL_IS_DOWN = 'The service cannot use Temporal. Run `billhook doctor`.';

/** Notifications reach the store only through a worker, so only Temporal can show that no worker is running. */
export async function checkTemporal(api: Pick<ApiClient, 'call'>): Promise<string[]> {
  try {
    const { workers, backlogSeconds, schedule, workflowEndpoints, failingJobs } = await api.call('GET', '/temporal');
    const waited = backlogSeconds * 1000;
    return [
      workers === 0 && 'No worker is running, so notifications wait. Start `billhook serve --role worker`.',
      workers > 0 && waited > LONGEST_WAIT_MS && `Work has waited ${span(waited)} for a worker. Start more of them.`,
      !schedule && "The reconcile Schedule is gone. A worker creates it again; if this lasts, see the worker's log.",
      schedule?.paused && 'The reconcile Schedule is paused. `billhook doctor` prints the command that resumes it.',
      ...workflowEndpoints.map(whyUnpolled),
      ...failingJobs.map(({ job, failure, restart }) =>
        restart
          ? `The job ${job} has stopped. ${failure} Then run \`${restart}\`.`
          : `The job ${job} keeps failing. ${failure}`,
      ),
    ].filter((line) => typeof line === 'string');
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code === 'forbidden') return [];
    return [code === 'temporal_refused' || code === 'temporal' ? message : TEMPORAL_IS_DOWN];
  }
}

/** Temporal starts a workflow even if no worker polls its task queue, so the deliveries still succeed. */
export function whyUnpolled({
  type,
  taskQueue,
  namespace,
  workers,
}: Reply<'GET', '/temporal'>['workflowEndpoints'][number]): string | false {
  const queue = `the task queue ${taskQueue} in the namespace ${namespace}`;
  if (workers === null)
    return `Temporal does not say who polls ${queue}. Check that it exists, and billhook's rights there.`;
  return workers === 0 && `No worker polls ${queue}, so the workflow ${type} does not run. Start yours.`;
}

export function needsAttention({
  now,
  storeProblem,
  recurly,
  reconcile,
  pending,
  failures,
  recoveringSince,
  features,
  erasures,
  appStores: { productsWithoutPlan },
}: ServiceStatus): string[] {
  const age = (time: string | null): number => Date.parse(now) - Date.parse(time ?? now);
  return [
    storeProblem && `${storeProblem} Until then nothing is recorded, so new customers have no access.`,
    recurly.key === 'refused' && 'Recurly refuses the key. Check RECURLY_API_KEY and RECURLY_REGION on every worker.',
    // Running without a key is a choice.
    recurly.key !== 'missing' && recurly.problem,
    age(recoveringSince) > LONGEST_WAIT_MS &&
      `The recovery from a restore has taken ${span(age(recoveringSince))}. See the workflow job:recover.`,
    reconcile.lastFailures.length > 0 &&
      `The last reconcile failed. ${reconcile.lastFailures.join(' ')} Then run \`billhook reconcile\`.`,
    age(reconcile.lastGoodAt) > LONGEST_WITHOUT_RECONCILE_MS &&
      `No reconcile has succeeded for ${span(age(reconcile.lastGoodAt))}. Run \`billhook doctor\`.`,
    age(pending.oldestAt) > LONGEST_WAIT_MS &&
      `A notification has waited ${span(age(pending.oldestAt))}. Run \`billhook doctor\`.`,
    failures.notifications > 0 &&
      `${count(failures.notifications, 'notification')} failed. See \`billhook notifications --state failed\`.`,
    features.unlistedPlans.length > 0 &&
      `Accounts hold plans that the features file leaves out: ${features.unlistedPlans.join(', ')}. Add them, then run \`billhook features apply\`.`,
    productsWithoutPlan.length > 0 &&
      `Purchases of these app-store products give access with no plan: ${productsWithoutPlan.join(', ')}. Give each a plan in Recurly, then run \`billhook reconcile --full\`.`,
    erasures.waiting.length > 0 &&
      `Redacted at the provider, and not erased here until no subscription is live and no override is left: ${erasures.waiting.map(({ provider, account }) => `${providerNames[provider]} account ${account}`).join(', ')}.`,
    failures.deadLetters > 0 &&
      `${count(failures.deadLetters, 'event')} could not be delivered. Fix the receiver, then run \`billhook retry --all\`.`,
  ].filter((line) => typeof line === 'string');
}

/** Warns of a plan code that an operator may have mistyped. Returns false if billhook knows the plan. */
export async function whyUnknownPlan(api: Pick<ApiClient, 'call'>, plan: string): Promise<string | false> {
  const catalog = createCatalog(await api.call('GET', '/features'));
  const isKnown = catalog.isEmpty
    ? (await api.call('GET', '/subscriptions', { query: { plan, limit: 1 } })).data.length > 0
    : catalog.lists(plan);
  const why = catalog.isEmpty ? 'no subscription has it' : 'the features file does not list it';
  return !isKnown && `The plan ${plan} is unknown: ${why}. Check the spelling.`;
}

/** Warns of a feature's name that an operator may have mistyped. Returns false if the features file has the name. */
export async function whyUnknownFeature(api: Pick<ApiClient, 'call'>, name: string): Promise<string | false> {
  const { featureNames } = createCatalog(await api.call('GET', '/features'));
  return (
    !featureNames.includes(name) &&
    `The feature ${name} is unknown: the features file does not list it. Check the spelling.`
  );
}
