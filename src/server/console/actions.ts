/** The actions behind the buttons. Each action calls a route, and returns a sentence about the result. */
import { Problem } from '../api/problem.js';
import { whyUnknownFeature, whyUnknownPlan } from '../api/attention.js';
import type { SubscriptionDetails } from '../../billing/details.js';
import { isPaidUntil } from '../../billing/grants.js';
import type { AccessDocument } from '../../billing/model.js';
import { isInGraceWithUnknownEnd } from '../../billing/more-days.js';
import { DAY, SECOND, toMoment } from '../../billing/time.js';
import { describeGrant } from '../../billing/wording.js';
import { describeAccess, refreshNotice } from './refresh-notice.js';
import { describeDeal } from './verdict.js';
import { paramsOf, type Result, type Visit } from './visit.js';

const ACCESS = '/accounts/{provider}/{code}/access';
const DETAILS = '/accounts/{provider}/{code}/details';
const FEATURE = '/accounts/{provider}/{code}/features/{name}';
const OVERRIDE = '/accounts/{provider}/{code}/override';

type Action = (visit: Visit) => Promise<Result>;

const once = ({ fields }: Visit): { 'idempotency-key'?: string } => ({ 'idempotency-key': fields.once });

const secondsOf = (days: string | undefined): number => (Number(days) * DAY) / SECOND;

const sizeOf = (value: number | true): number => (value === true ? Infinity : value);

/** Who makes a change, and the sequence of the page that they make it from. */
function madeBy({ session, fields }: Visit): { actor: string; ifUnchangedSince: number } {
  return { actor: session.name, ifUnchangedSince: Number(fields.sequence ?? 0) };
}

const reasonOf = ({ fields }: Visit): string => fields.reason?.trim() ?? '';

function setOverride(
  visit: Visit,
  body: { access: boolean; plan?: string; forSeconds?: number; extend?: true },
): Promise<AccessDocument> {
  const by = { ...madeBy(visit), reason: reasonOf(visit) };
  return visit.api.call('PUT', OVERRIDE, { params: paramsOf(visit), headers: once(visit), body: { ...body, ...by } });
}

export const accountActions: Record<string, Action> = {
  async refresh(visit) {
    const [{ api }, params] = [visit, paramsOf(visit)];
    const readDetails = async (): Promise<SubscriptionDetails[]> =>
      (await api.call('GET', DETAILS, { params })).subscriptions;
    const before = {
      document: await api.call('GET', ACCESS, { params }).catch(() => undefined),
      details: await readDetails(),
    };
    const document = await api.call('POST', '/accounts/{provider}/{code}/refresh', { params });
    return refreshNotice(before, { document, details: await readDetails() });
  },

  async grant(visit) {
    const forSeconds = secondsOf(visit.fields.days);
    const { override, subscriptions } = await setOverride(visit, {
      access: true,
      plan: visit.fields.plan?.trim(),
      forSeconds,
      extend: true,
    });
    if (!override?.access) return { text: 'That grant was given before, and has ended.' };
    const { until, plan } = override;
    const ofPlan = subscriptions.filter((each) =>
      override.subscriptions.length > 0 ? override.subscriptions.includes(each.id) : each.plan === plan,
    );
    // The grant is made, so a failure here must not read as a refusal.
    const isUnknown = plan && ofPlan.length === 0 && (await whyUnknownPlan(visit.api, plan).catch(() => false));
    const doubts = [
      !until && 'That adds no days: the grant has no end.',
      until &&
        ofPlan.length > 0 &&
        ofPlan.every((each) => isPaidUntil(each, until)) &&
        'That adds no days: its subscription gives access for longer.',
      ofPlan.some((each) => isInGraceWithUnknownEnd(each, visit.now)) &&
        "That may add no days: the app store's grace period is still running, and billhook does not know when it ends.",
      isUnknown && `billhook knows no plan called ${plan}. Check the spelling.`,
    ].filter(Boolean);
    const given = `${describeGrant(override, subscriptions)} until ${until ? toMoment(until) : 'it is ended'}.`;
    return { text: [given, ...doubts].join(' '), isGoodNews: doubts.length === 0 };
  },

  async block(visit) {
    return { text: `${describeAccess(await setOverride(visit, { access: false }))} Its billing goes on.` };
  },

  async clear(visit) {
    const before = await visit.api.call('GET', ACCESS, { params: paramsOf(visit) });
    const { override } = before;
    if (!override) return { text: `That has ended already. ${describeAccess(before)}` };
    const request = { params: paramsOf(visit), headers: once(visit), body: madeBy(visit) };
    const after = await visit.api.call('DELETE', OVERRIDE, request);
    if (after.override)
      return { text: `Nothing was done: the account has a newer grant or block. ${describeAccess(after)}` };
    return {
      text: `The ${override.access ? 'grant' : 'block'} has ended. ${describeAccess(after)}`,
      isGoodNews: !override.access && after.access,
    };
  },

  async 'set-deal'(visit) {
    const { feature = '', limit, days } = visit.fields;
    const name = feature.trim();
    const before = await visit.api.call('GET', ACCESS, { params: paramsOf(visit) }).catch(() => undefined);
    const { access, customFeatures } = await visit.api.call('PUT', FEATURE, {
      params: { ...paramsOf(visit), name },
      headers: once(visit),
      body: {
        ...madeBy(visit),
        reason: reasonOf(visit),
        value: limit ? Number(limit) : true,
        forSeconds: days ? secondsOf(days) : null,
      },
    });
    const deal = customFeatures.find((each) => each.name === name);
    if (!deal) return { text: 'That deal was set before, and has ended.' };
    const isUnknown = await whyUnknownFeature(visit.api, name).catch(() => false);
    const doubts = [
      !access && 'It has no effect while the account has no access.',
      isUnknown && `billhook knows no feature called ${name}. Check the spelling.`,
    ].filter(Boolean);
    const text = [`The deal is set: ${describeDeal(deal)}.`, ...doubts].join(' ');
    const isLower = sizeOf(deal.value) < sizeOf(before?.features[name] ?? 0);
    return { text, isGoodNews: doubts.length === 0 && deal.value !== 0 && !isLower };
  },

  async 'end-deal'(visit) {
    const name = visit.fields.feature ?? '';
    const params = { ...paramsOf(visit), name };
    const after = await visit.api.call('DELETE', FEATURE, { params, headers: once(visit), body: madeBy(visit) });
    // A form that is sent a second time changes nothing, and somebody may have made a new deal in between.
    const hasNewDeal = after.customFeatures.some((each) => each.name === name);
    return { text: hasNewDeal ? `Nothing was done: ${name} has a newer deal.` : `The deal for ${name} has ended.` };
  },
};

export const failureActions: Record<string, Action> = {
  async replay(visit) {
    const [{ api }, { id = '' }] = [visit, visit.fields];
    const { state } = await api.call('GET', '/notifications/{id}', { params: { id } });
    if (state !== 'failed') return { text: 'That notification has been replayed or dismissed already.' };
    await api.call('POST', '/notifications/{id}/replay', { params: { id }, headers: once(visit) });
    return { text: 'The notification is queued to be handled again. It comes back to this list if it fails again.' };
  },

  async retry(visit) {
    const [{ api }, { id = '' }] = [visit, visit.fields];
    try {
      const { endpoint } = await api.call('POST', '/deliveries/{id}/retry', { params: { id }, headers: once(visit) });
      const { paused } = await api.call('GET', '/endpoints/{id}', { params: { id: endpoint } });
      return {
        text: paused
          ? 'The event is queued, but its endpoint is paused. Nothing is sent until an engineer resumes the endpoint.'
          : 'The event is queued to be sent again. It comes back to this list if every attempt fails.',
      };
    } catch (error) {
      if (!(error instanceof Problem && error.code === 'already_delivered')) throw error;
      return { text: 'That event was delivered already, and was not sent again.' };
    }
  },
};
