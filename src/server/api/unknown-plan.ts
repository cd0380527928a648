import { createCatalog } from '../../billing/features.js';
import type { ApiClient } from './client.js';

/** Warns of a plan code that an operator may have mistyped. Returns false if billhook knows the plan. */
export async function whyUnknownPlan(api: Pick<ApiClient, 'call'>, plan: string): Promise<string | false> {
  const catalog = createCatalog(await api.call('GET', '/features'));
  const isKnown = catalog.isEmpty
    ? (await api.call('GET', '/subscriptions', { query: { plan, limit: 1 } })).data.length > 0
    : catalog.lists(plan);
  const why = catalog.isEmpty ? 'no subscription has it' : 'the features file does not list it';
  return !isKnown && `The plan ${plan} is unknown: ${why}. Check the spelling.`;
}
