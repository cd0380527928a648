import type { Command } from 'commander';
import { providerNames, providers } from '../../billing/model.js';
import { checkTemporal, needsAttention } from '../../server/api/attention.js';
import type { Reply } from '../../server/api/client.js';
import { command } from './arguments.js';
import { count, span } from '../../runtime/words.js';
import { align, indent, when } from './format.js';
import type { Terminal } from './terminal.js';

type ServiceStatus = Reply<'GET', '/status'>;

export function statusCommand(terminal: Terminal): Command {
  return command('status', {
    summary: 'say whether billhook is keeping up',
    details: 'The exit code is 1 if something needs a person.',
    examples: ['billhook status', 'billhook status --json'],
  }).action(async () => {
    const status = await terminal.api.call('GET', '/status');
    const attention = [...needsAttention(status), ...(await checkTemporal(terminal.api))];
    const verdict = attention.length > 0 ? ['Needs a person:', ...indent(attention)] : ['Nothing needs a person.'];
    terminal.answer({ ...status, attention }, [...describe(status), '', ...verdict]);
    if (attention.length > 0) terminal.fail();
  });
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
  const pausedEndpoints = status.pausedEndpoints > 0 ? `, ${count(status.pausedEndpoints, 'endpoint')} paused` : '';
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
    ['Deliveries', `${pending.deliveries} pending, ${failures.deadLetters} dead${disabled}${pausedEndpoints}`],
    ...(status.erasures.unfinished > 0 ? [['Erasures', `${status.erasures.unfinished} unfinished`]] : []),
  ]);
}

function describeImport({ import: { finishedAt, subscriptions, reached }, appStores }: ServiceStatus): string {
  if (finishedAt && appStores.importing) return 'not finished: the next reconcile reads the app stores';
  if (finishedAt) return `finished ${when(finishedAt)}`;
  return `not finished: ${count(subscriptions ?? 0, 'subscription')} so far${reached ? `, up to ${when(reached)}` : ''}`;
}
