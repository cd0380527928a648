/** The timeline's lines for one committed snapshot. */
import { hash } from 'node:crypto';
import type { Cause } from '../billing/causes.js';
import type { Change, Evaluated } from '../billing/changes.js';
import type { Policy, Subscription } from '../billing/model.js';
import { describeAnswer, describeAppStore, describeChange, describeReason, invoiceOf } from '../billing/wording.js';
import type { StateSummary } from './schema.js';
import type { NewEntry } from './timeline.js';

export function entriesOf(
  {
    account,
    causes,
    before,
    changes,
    ...after
  }: Evaluated & { account: string; causes: Cause[]; before?: Evaluated & { account: string }; changes: Change[] },
  now: number,
  policy: Policy,
): NewEntry[] {
  const { subscription } = after;
  const { provider } = after.snapshot;
  const { inApp } = after.snapshot.terms;
  const common = {
    provider,
    account,
    subscription: subscription.id,
    at: new Date(now),
    before: before && stateSummary(before.subscription),
    after: stateSummary(subscription),
  };
  const credited = attribution(causes.find(({ from }) => from === 'notification') ?? causes[0]);

  const entries: NewEntry[] = changes.map((change) => {
    const invoice = invoiceOf(change, before, after);
    const billed = invoice && { invoice: invoice.number, amount: invoice.amount, currency: invoice.currency };
    return {
      ...common,
      ...credited,
      ...billed,
      type: `subscription.${change}`,
      summary: describeChange(change, before, after, policy),
    };
  });
  if (!before && changes.length === 0) {
    entries.push({
      ...common,
      ...credited,
      type: 'subscription.imported',
      summary: `${(inApp ?? after.snapshot.importedAs) ? `Imported${describeAppStore(subscription)}` : 'Found at installation'}: ${describeReason(after, policy)}`,
    });
  }
  if (inApp && before && before.account !== account) {
    // Neither entry names the other account, which may be erased.
    const moved = { ...common, ...credited, type: 'subscription.moved' };
    entries.push(
      { ...moved, account: before.account, summary: 'Moved to another account' },
      { ...moved, summary: 'Moved here from another account' },
    );
  }
  for (const cause of causes) {
    if (cause.from !== 'operator') continue;
    const summary = describeAnswer(provider, cause.signal, subscription, !before || changes.length > 0);
    entries.push({ ...common, ...signalEntry(cause), summary });
  }
  return entries;
}

/** A Temporal Reset that drops a signal gives its key to the next signal, so the entry's key covers the content too. */
export function signalEntry(cause: Cause & { from: 'operator' }): Pick<NewEntry, 'key' | 'type' | 'cause'> {
  const content = hash('sha256', JSON.stringify([cause.signal, cause.actor, cause.reason]));
  return {
    ...attribution(cause),
    key: `${cause.key}:${content.slice(0, 16)}`,
    type: `signal.${cause.signal}`,
  };
}

function attribution(cause: Cause | undefined): Pick<NewEntry, 'cause' | 'notification' | 'actor' | 'reason'> {
  if (cause?.from === 'notification') return { cause: cause.from, notification: cause.key };
  if (cause?.from === 'operator') return { cause: cause.from, actor: cause.actor, reason: cause.reason };
  return { cause: cause?.from ?? 'refresh' };
}

export function stateSummary({ status, access, plan, quantity }: Subscription): StateSummary {
  return { status, access, plan, quantity };
}
