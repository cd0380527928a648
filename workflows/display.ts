/** Sets a workflow's details and search attributes, which the Web UI shows. */
import type { SearchAttributeKey } from '@temporalio/common';
import { setCurrentDetails, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import { describeCause } from './causes.js';
import { asText } from './markdown.js';
import { searchAttributes, workflowIds } from './messages.js';
import type { Cause, SubscriptionSummary, SubscriptionRef, Wake } from './messages.js';
import type { Fetched, Routed } from './proxies.js';

interface View {
  summary: SubscriptionSummary | null;
  wake: Wake | null;
}
type Show = (view: View, causes: Cause[], failure: string | null) => void;

export function subscriptionDisplay(ref: SubscriptionRef): Show {
  let recent: Cause[] = [];
  return ({ summary, wake }, causes, failure) => {
    recent = [...recent, ...causes].slice(-6);
    const paragraphs = [
      summary ? describeSummary(summary) : `Nothing is known of subscription ${asText(ref.id)} yet.`,
      failure && `**The last fetch failed.** ${asText(failure)}`,
      wake && `Next deadline: ${wake.why}.`,
      recent.length > 0 &&
        `Woken by, latest first:\n\n${recent
          .map((cause) => `- ${causeLink(cause)}`)
          .reverse()
          .join('\n')}`,
    ];
    setCurrentDetails(paragraphs.filter(Boolean).join('\n\n'));
    if (!summary) return;
    tag(
      [searchAttributes.account, summary.account],
      [searchAttributes.status, summary.status],
      [searchAttributes.plan, summary.plan],
    );
  };
}

function describeSummary({ account, status, access, reason, plan, checkedAt }: SubscriptionSummary): string {
  // An override can change the account's answer without waking this workflow, so describe only the subscription.
  const gives = access ? 'It gives access, unless the account is blocked.' : 'It gives no access.';
  const checked = `${checkedAt.slice(0, 10)} at ${checkedAt.slice(11, 16)} UTC`;
  return `**Subscription ${status.replace('_', ' ')}.** ${asText(reason)}. ${gives}\n\nAccount ${accountLink(account)}, plan ${asText(plan ?? 'unknown')}. Checked ${checked}.`;
}

/** "active, invoice 1031 unpaid". */
export function describeFetched(fetched: Fetched): string {
  if ('failure' in fetched) return 'No news; the last answer stands';
  const { terms, invoices } = fetched.snapshot;
  const invoice = invoices.at(-1);
  return `${terms.state}${invoice ? `, invoice ${invoice.number} ${invoice.standing}` : ''}`.replaceAll('_', ' ');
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
  return cause.from === 'notification' ? workflowLink(cause.title, cause.key) : describeCause(cause);
}

function workflowLink(text: string, workflowId: string): string {
  return `[${asText(text)}](/namespaces/${workflowInfo().namespace}/workflows/${encodeURIComponent(workflowId)})`;
}

/** A label never holds a quote, so it is safe in a query. */
function accountLink(label: string): string {
  const query = encodeURIComponent(`${searchAttributes.account.name}="${label}"`);
  return `[${asText(label)}](/namespaces/${workflowInfo().namespace}/workflows?query=${query})`;
}

/** An upsert adds an event to the history and a write to visibility, so only changed attributes are sent. */
function tag(...pairs: [SearchAttributeKey<'KEYWORD'>, string | null][]): void {
  const current = workflowInfo().typedSearchAttributes;
  const changed = pairs.filter(([key, value]) => value !== null && value !== current.get(key));
  if (changed.length > 0) upsertSearchAttributes(changed.map(([key, value]) => ({ key, value })));
}
