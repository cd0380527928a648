/** The actions behind the buttons. Each action calls a route, and returns a sentence about the result. */
import { Problem } from '../api/problem.js';
import { whyUnknownPlan } from '../api/attention.js';
import { isPaidUntil } from '../../billing/grants.js';
import { providerNames, type AccessDocument } from '../../billing/model.js';
import { DAY, SECOND, toDay } from '../../billing/time.js';
import { describeGrant } from '../../billing/wording.js';
import { asShown, paramsOf, type Visit } from './visit.js';

const ACCESS = '/accounts/{provider}/{code}/access';
const OVERRIDE = '/accounts/{provider}/{code}/override';

type Action = (visit: Visit) => Promise<string>;

const once = ({ fields }: Visit): { 'idempotency-key'?: string } => ({ 'idempotency-key': fields.once });
const verdict = ({ access }: AccessDocument): string => (access ? 'has access' : 'has no access');

function setOverride(
  visit: Visit,
  body: { access: boolean; plan?: string; forSeconds?: number; extend?: true },
): Promise<AccessDocument> {
  const by = { actor: visit.session.name, reason: visit.fields.reason?.trim() ?? '' };
  return visit.api.call('PUT', OVERRIDE, { params: paramsOf(visit), headers: once(visit), body: { ...body, ...by } });
}

export const accountActions: Record<string, Action> = {
  async refresh(visit) {
    const params = paramsOf(visit);
    const before = await visit.api.call('GET', ACCESS, { params }).catch(() => undefined);
    const after = await visit.api.call('POST', '/accounts/{provider}/{code}/refresh', { params });
    const stateOf = (document?: AccessDocument): string =>
      JSON.stringify(document?.subscriptions.map((each) => ({ ...each, checkedAt: null })));
    const name = providerNames[params.provider];
    if (after.subscriptions.length === 0) return `${name} has no subscription for this account.`;
    return stateOf(before) === stateOf(after)
      ? `This is what ${name} says now. The account ${verdict(after)}.`
      : `${name} had news, which is now shown here. The account ${verdict(after)}.`;
  },

  async grant(visit) {
    const forSeconds = (Number(visit.fields.days) * DAY) / SECOND;
    const { override, subscriptions } = await setOverride(visit, {
      access: true,
      plan: visit.fields.plan?.trim(),
      forSeconds,
      extend: true,
    });
    if (!override?.access) return 'That grant was given before, and has ended.';
    const { until, plan } = override;
    const ofPlan = subscriptions.filter((each) => each.plan === plan);
    return [
      `${describeGrant(override)} until ${until ? toDay(until) : 'it is ended'}.`,
      until &&
        ofPlan.some((each) => isPaidUntil(each, until)) &&
        'That adds no days: its subscription gives access for longer.',
      // The grant is made, so a failure here must not read as a refusal.
      plan && ofPlan.length === 0 && (await whyUnknownPlan(visit.api, plan).catch(() => false)),
    ]
      .filter(Boolean)
      .join(' ');
  },

  block: async (visit) =>
    `Blocked. The account ${verdict(await setOverride(visit, { access: false }))}, and its billing goes on.`,

  async clear(visit) {
    const { override } = await visit.api.call('GET', ACCESS, { params: paramsOf(visit) });
    if (override && asShown(override) !== visit.fields.shown)
      throw new Problem(409, 'conflict', `Nothing was done: ${override.actor} has changed it since you looked.`);
    const request = { params: paramsOf(visit), headers: once(visit), body: { actor: visit.session.name } };
    return `Ended. The account ${verdict(await visit.api.call('DELETE', OVERRIDE, request))}.`;
  },
};

export const failureActions: Record<string, Action> = {
  async replay(visit) {
    const [{ api }, { id = '' }] = [visit, visit.fields];
    const { state } = await api.call('GET', '/notifications/{id}', { params: { id } });
    if (state !== 'failed') return 'It has been replayed already.';
    await api.call('POST', '/notifications/{id}/replay', { params: { id }, headers: once(visit) });
    return 'It is being handled again. It leaves this list in a moment, and comes back if it fails again.';
  },

  async retry(visit) {
    await visit.api.call('POST', '/deliveries/{id}/retry', {
      params: { id: visit.fields.id ?? '' },
      headers: once(visit),
    });
    return 'It is being sent again, with a new round of attempts.';
  },
};
