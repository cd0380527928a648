/** What the Web UI shows of a workflow: its details, and the attributes that it can be searched by. */
import type { SearchAttributeKey } from '@temporalio/common';
import { setCurrentDetails, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import type { Routed } from '../activities/route.js';
import { describeCause } from './causes.js';
import { asText } from './markdown.js';
import { searchAttributes, workflowIds } from './messages.js';
import type { Cause, Carried, SubscriptionRef } from './messages.js';

export function showSubscription(
  ref: SubscriptionRef,
  { standing, wake }: Pick<Carried, 'standing' | 'wake'>,
  causes: Cause[],
  trouble?: string,
): void {
  const lines = standing
    ? [
        `**${standing.status.replace('_', ' ')}, ${standing.access ? 'has access' : 'no access'}.** ${asText(standing.reason)}.`,
        `Account ${accountLink(standing.account)}, plan ${asText(standing.plan ?? 'unknown')}. Checked ${standing.checkedAt}.`,
      ]
    : [`Nothing is known of subscription ${asText(ref.id)} yet.`];
  if (trouble) lines.push(`**The last look failed.** ${asText(trouble)}`);
  if (wake) lines.push(`Next deadline: ${wake.why}.`);
  if (causes.length > 0) lines.push(`Last woken by ${causes.slice(-5).map(causeLink).join(', ')}.`);
  setCurrentDetails(lines.join('\n\n'));

  if (standing)
    tag(
      [searchAttributes.account, standing.account],
      [searchAttributes.status, standing.status],
      [searchAttributes.plan, standing.plan],
    );
}

export function showNotification(title: string, { account, subscriptions, failure }: Routed): void {
  const links = subscriptions.map((ref) => workflowLink(ref.id, workflowIds.subscription(ref)));
  const lines = [
    `**${asText(title)}**${account ? ` for account ${accountLink(account)}` : ''}.`,
    links.length > 0 ? `Sent to subscription ${links.join(', ')}.` : 'Recorded. No subscription was signalled.',
  ];
  setCurrentDetails([...lines, ...(failure ? [`**Failed.** ${asText(failure)}`] : [])].join('\n\n'));
  tag([searchAttributes.account, account]);
}

function causeLink(cause: Cause): string {
  return cause.from === 'notification' ? workflowLink(cause.type, cause.key) : describeCause(cause);
}

function workflowLink(text: string, workflowId: string): string {
  return `[${asText(text)}](/namespaces/${workflowInfo().namespace}/workflows/${encodeURIComponent(workflowId)})`;
}

/** A label never holds a quote, so it is safe in a query. */
function accountLink(label: string): string {
  const query = encodeURIComponent(`${searchAttributes.account.name}="${label}"`);
  return `[${asText(label)}](/namespaces/${workflowInfo().namespace}/workflows?query=${query})`;
}

/** An upsert is an event in the history and a write to visibility, so only what has changed is sent. */
function tag(...pairs: [SearchAttributeKey<'KEYWORD'>, string | null][]): void {
  const current = workflowInfo().typedSearchAttributes;
  const changed = pairs.filter(([key, value]) => value !== null && value !== current.get(key));
  if (changed.length > 0) upsertSearchAttributes(changed.map(([key, value]) => ({ key, value })));
}
