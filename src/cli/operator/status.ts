import type { Command } from 'commander';
import { providerNames, providers } from '../../billing/model.js';
import type { ApiClient, Reply } from '../../api/client.js';
import { command, type Output } from './arguments.js';
import { connect, hasCode } from './connect.js';
import { nameOf } from './find.js';
import { align, count, indent, span, when } from './format.js';
import type { Terminal } from './terminal.js';

type ServiceStatus = Reply<'GET', '/status'>;

const LONGEST_WAIT_MS = 15 * 60_000;
/** BILLHOOK_RECONCILE_EVERY is at most a day. */
const LONGEST_WITHOUT_RECONCILE_MS = 25 * 3_600_000;

export function statusCommand(terminal: Terminal): Command {
  return command('status', {
    summary: 'say whether billhook is keeping up',
    details: 'The exit code is 1 if something needs a person.',
    examples: ['billhook status', 'billhook status --json'],
  }).action(async ({ json }: Output) => {
    const api = connect(terminal);
    const status = await api.call('GET', '/status');
    const attention = [...needsAttention(status), ...(await checkTemporal(api))];
    const verdict = attention.length > 0 ? ['Needs a person:', ...indent(attention)] : ['Nothing needs a person.'];
    terminal.answer(json, { ...status, attention }, () => [...describe(status), '', ...verdict]);
    if (attention.length > 0) terminal.fail();
  });
}

/** Only a worker writes to the store, so without one the store shows nothing wrong. */
async function checkTemporal(api: ApiClient): Promise<string[]> {
  try {
    const { workers, backlogSeconds, schedule, workflowEndpoints } = await api.call('GET', '/temporal');
    const waited = backlogSeconds * 1000;
    return [
      workers === 0 && 'No worker is running, so notifications wait. Start `billhook serve --role worker`.',
      workers > 0 && waited > LONGEST_WAIT_MS && `Work has waited ${span(waited)} for a worker. Start more of them.`,
      !schedule && "The reconcile Schedule is gone. A worker creates it again; if this lasts, see the worker's log.",
      schedule?.paused && 'The reconcile Schedule is paused. `billhook doctor` prints the command that resumes it.',
      ...workflowEndpoints.map(whyUnpolled),
    ].filter((line) => typeof line === 'string');
  } catch (error) {
    return hasCode(error, 'forbidden') ? [] : ['The service cannot use Temporal. Run `billhook doctor`.'];
  }
}

/** Temporal takes a start whether or not anyone polls, so the deliveries look well. */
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
  recurly,
  reconcile,
  pending,
  failures,
  recoveringSince,
  features,
  erasures,
}: ServiceStatus): string[] {
  const age = (time: string | null): number => Date.parse(now) - Date.parse(time ?? now);
  return [
    recurly.key === 'refused' && 'Recurly refuses the key. Check RECURLY_API_KEY and RECURLY_REGION on every worker.',
    // Running without a key is a choice.
    recurly.key !== 'missing' && recurly.problem,
    age(recoveringSince) > LONGEST_WAIT_MS &&
      `The recovery from a restore has taken ${span(age(recoveringSince))}. See the workflow recover-notifications.`,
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
    erasures.waiting.length > 0 &&
      `Redacted at the provider, and not erased here until no subscription is live and no override is left: ${erasures.waiting.map(nameOf).join(', ')}.`,
    failures.deadLetters > 0 &&
      `${count(failures.deadLetters, 'event')} could not be delivered. Fix the receiver, then run \`billhook retry --all\`.`,
  ].filter((line) => typeof line === 'string');
}

const KEY_HEALTH = {
  ok: 'works',
  refused: 'refused',
  untried: 'not tried yet',
  missing: 'not set, so no access answers',
};

function describe(status: ServiceStatus): string[] {
  const { now, recurly, reconcile, pending, failures, lastNotificationAt, features } = status;
  const { key, site, allowance } = recurly;
  const ago = (time: string | null): string => (time ? `${span(Date.parse(now) - Date.parse(time))} ago` : 'never');
  const paused = allowance?.pausedUntil ? `, paused until ${when(allowance.pausedUntil)}` : '';
  const oldest = pending.oldestAt ? ` (the oldest came ${ago(pending.oldestAt)})` : '';
  const disabled = failures.disabledEndpoints > 0 ? `, ${count(failures.disabledEndpoints, 'endpoint')} disabled` : '';
  const resting = status.pausedEndpoints > 0 ? `, ${count(status.pausedEndpoints, 'endpoint')} paused` : '';
  const announcing = features.announcing ? ', still sending its events' : '';
  return align([
    ['Recurly API key', KEY_HEALTH[key] + (site ? `; the store follows site ${site}` : '')],
    ...(allowance ? [['API rate limit', `${allowance.remaining} of ${allowance.limit} requests left${paused}`]] : []),
    ...(key === 'missing' ? [] : [['Import', describeImport(status)]]),
    ...providers.map((provider) => [`Last from ${providerNames[provider]}`, ago(lastNotificationAt[provider])]),
    ['Last good reconcile', ago(reconcile.lastGoodAt) + (reconcile.lastGoodAt ? `, ${reconcile.drift} differed` : '')],
    ...(status.recoveringSince ? [['Restore', `found ${ago(status.recoveringSince)}, recovering notifications`]] : []),
    ...(features.appliedAt ? [['Features', `applied ${ago(features.appliedAt)}${announcing}`]] : []),
    ['Notifications', `${pending.notifications} pending${oldest}, ${failures.notifications} failed`],
    ['Deliveries', `${pending.deliveries} pending, ${failures.deadLetters} dead${disabled}${resting}`],
    ...(status.erasures.unfinished > 0 ? [['Erasures', `${status.erasures.unfinished} unfinished`]] : []),
  ]);
}

function describeImport({ import: { finishedAt, subscriptions, reached } }: ServiceStatus): string {
  if (finishedAt) return `finished ${when(finishedAt)}`;
  return `not finished: ${count(subscriptions ?? 0, 'subscription')} so far${reached ? `, up to ${when(reached)}` : ''}`;
}
