/** An account and its timeline, in words. */
import type { AccessDocument, CustomFeature, Override, Subscription } from '../../billing/model.js';
import { describeCustomFeature, describeGrant, describeMoney, describePlan } from '../../billing/wording.js';
import type { Item } from '../../server/api/client.js';
import { nameOf } from './find.js';
import { align, fields, indent, table, when, type Columns } from './format.js';

export type Entry = Item<'/accounts/{provider}/{code}/timeline'>;

export function describeAccount(document: AccessDocument): string[] {
  const { access, plans, override, subscriptions } = document;
  const verdict = access ? `has access${plans.length > 0 ? ` to ${plans.join(', ')}` : ''}` : 'has no access';
  const rows = table(subscriptions, {
    subscription: ({ id }) => id,
    ...subscriptionColumns,
    checked: ({ checkedAt }) => when(checkedAt),
  });
  return [
    `${nameOf(document)} ${verdict}.`,
    ...indent(override ? [describeOverride(override, subscriptions)] : reasonsOf(document)),
    ...indent(payersOf(document)),
    ...indent(describeUse(document)),
    ...indent(
      document.customFeatures.map(
        (each) => describeCustom(each) + (document.access ? '' : ' (no effect without access)'),
      ),
    ),
    ...(rows.length > 0 ? ['', ...indent(rows)] : []),
  ];
}

/** Gives the reasons of only those subscriptions that agree with the account's access. */
function reasonsOf({ access, subscriptions }: AccessDocument): string[] {
  if (subscriptions.length === 0) return ['It has no subscription.'];
  return [...new Set(subscriptions.filter((each) => each.access === access).map(({ reason }) => `${reason}.`))];
}

function payersOf({ subscriptions }: AccessDocument): string[] {
  const lines = subscriptions.flatMap(({ unpaid }) =>
    unpaid?.payer ? `Invoice ${unpaid.invoice} is billed to ${unpaid.payer}.` : [],
  );
  return [...new Set(lines)];
}

function describeUse({ access, seats, addOns, features }: AccessDocument): string[] {
  const held = addOns.map(({ code, quantity }) => describePlan({ plan: code, quantity, addOns: [] }));
  const allowed = Object.entries(features).map(([name, limit]) => (limit === true ? name : `${name} ${limit}`));
  const rows = Object.entries({ Seats: access ? [seats] : [], 'Add-ons': held, Features: allowed });
  return align(rows.filter(([, items]) => items.length > 0).map(([name, items]) => [name, items.join(', ')]));
}

export function describeOverride(override: Override, subscriptions: Subscription[]): string {
  const { until, actor, reason } = override;
  return `${describeGrant(override, subscriptions)} until ${until ? when(until) : 'cleared'}, by ${actor}: ${reason}`;
}

export function describeCustom(feature: CustomFeature): string {
  return `${describeCustomFeature(feature, when)}, by ${feature.actor}: ${feature.reason}`;
}

export const subscriptionColumns: Columns<Subscription> = {
  ...fields('status', 'access'),
  plan: (subscription) =>
    describePlan({ ...subscription, plan: subscription.plan ?? 'unknown' }) +
    (subscription.appStore ? ` (${subscription.appStore})` : ''),
  'period ends': ({ periodEndsAt }) => periodEndsAt?.slice(0, 10),
  'access ends': ({ accessEndsAt }) => when(accessEndsAt),
};

export const timelineColumns: Columns<Entry> = {
  when: ({ at }) => when(at),
  ...fields('type', 'invoice'),
  amount: ({ amount, currency }) => (amount === null ? null : describeMoney(amount, currency)),
  what: ({ summary }) => summary,
  by: ({ cause, actor, reason }) => (actor ?? cause) + (reason ? `: ${reason}` : ''),
};
