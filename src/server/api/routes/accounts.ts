import { z } from 'zod';
import type { Provider, Subscription } from '../../../billing/model.js';
import { billingTime, SECOND } from '../../../billing/time.js';
import { byUrgency } from '../../../billing/urgency.js';
import { byDeadline } from '../../../runtime/deadline.js';
import { accessSummarySchema, listAccessSummaries } from '../../../store/access-summaries.js';
import { detailsSchema, readDetails } from '../../../store/details.js';
import { matchSchema, search } from '../../../store/search.js';
import { readTimeline, timelineEntrySchema } from '../../../store/timeline.js';
import { listAccounts, listedAccountSchema } from '../../../store/views.js';
import { accessDocumentSchema, maybeText } from '../../../store/shapes.js';
import { withoutHistory } from '../../../temporal/lifecycles.js';
import { searchAttributes, workflowIds } from '../../../../workflows/messages.js';
import { accountParams, flag, instant, paging, text } from '../requests.js';
import { pageOf, route, type RouteDeps } from '../route.js';

const linksSchema = z.object({
  label: z.string().describe('The account as Temporal and the logs show it'),
  account: maybeText.describe('Null without TEMPORAL_UI_URL'),
  subscriptions: z.record(z.string(), z.string()).describe('An ended subscription is left out if it has no workflow'),
});

const MOST_ENDED_LINKED = 50;

export function accountRoutes({ db, client, sealer, uiUrl, answers, simulation, throughTemporal }: RouteDeps) {
  const ofAccount = { params: accountParams, least: 'reader' } as const;

  /**
   * A subscription that had ended before the import never had a workflow, and Temporal deletes the others' in time. So
   * Temporal is asked about the ended subscriptions, and they get no link if it does not answer soon.
   */
  async function idsWithWorkflow(provider: Provider, subscriptions: Subscription[]): Promise<string[]> {
    const running = subscriptions.filter(({ status }) => status !== 'expired');
    const ended = byUrgency(subscriptions.filter(({ status }) => status === 'expired'))
      .slice(0, MOST_ENDED_LINKED)
      .map(({ id }) => ({ provider, id }));
    const asking = ended.length > 0 ? throughTemporal(() => withoutHistory(client, ended)) : Promise.resolve([]);
    const without = await byDeadline(Date.now() + 2 * SECOND, asking, () => new Error('Too late')).catch(() => ended);
    return [...running, ...ended.filter((each) => !without.includes(each))].map(({ id }) => id);
  }

  return [
    route({
      name: 'listAccounts',
      method: 'get',
      path: '/accounts',
      summary: 'What each account may use, as its last event said, the most recently seen first',
      least: 'reader',
      query: z.strictObject(paging),
      reply: pageOf(listedAccountSchema),
      handle: ({ query }) => listAccounts(db, query),
    }),
    route({
      name: 'listAccessSummaries',
      method: 'get',
      path: '/accounts/{provider}',
      summary: "Each account's access right now, and the reason. A page may be short or empty before the last",
      least: 'reader',
      params: accountParams.pick({ provider: true }),
      query: z.strictObject(paging),
      reply: pageOf(accessSummarySchema),
      async handle({ params: { provider }, query }) {
        const page = await listAccessSummaries(db, provider, query, billingTime(Date.now(), simulation?.clock));
        // This check comes second, so that it also covers an import or a restore that began during the read.
        await answers.requireComplete(provider);
        return page;
      },
    }),
    route({
      ...ofAccount,
      least: 'app',
      name: 'getAccess',
      method: 'get',
      path: '/accounts/{provider}/{code}/access',
      summary: 'What the account may use right now',
      beforeRestoreCheck: true,
      reply: accessDocumentSchema,
      handle: ({ params }) => answers.access(params),
    }),
    route({
      ...ofAccount,
      name: 'getDetails',
      method: 'get',
      path: '/accounts/{provider}/{code}/details',
      summary: "Each subscription's unpaid invoices, scheduled dates, and any payment after its end",
      reply: z.object({ subscriptions: z.array(detailsSchema) }),
      handle: async ({ params }) => ({ subscriptions: await readDetails(db, params) }),
    }),
    route({
      ...ofAccount,
      least: 'app',
      name: 'refreshAccount',
      method: 'post',
      path: '/accounts/{provider}/{code}/refresh',
      summary: 'Ask the provider now, ahead of background work',
      reply: accessDocumentSchema,
      handle: ({ params }) => answers.refresh(params),
    }),
    route({
      ...ofAccount,
      name: 'getTimeline',
      method: 'get',
      path: '/accounts/{provider}/{code}/timeline',
      summary: 'What happened, from `since` up to but not including `until`',
      query: z.strictObject({
        since: instant.optional(),
        until: instant.optional(),
        subscription: text().optional(),
        order: z.enum(['asc', 'desc']).default('asc'),
        ...paging,
      }),
      reply: pageOf(timelineEntrySchema),
      async handle({ params, query }) {
        await answers.checkProvider(params.provider);
        return readTimeline(db, params, query);
      },
    }),
    route({
      ...ofAccount,
      name: 'getLinks',
      method: 'get',
      path: '/accounts/{provider}/{code}/links',
      summary: "Where the account's workflows are in the Temporal Web UI",
      reply: linksSchema,
      async handle({ params: { provider, code } }) {
        const label = sealer.label(code);
        if (!uiUrl) return { label, account: null, subscriptions: {} };
        const base = `${uiUrl}/namespaces/${client.options.namespace}/workflows`;
        const { subscriptions } = await answers.stored({ provider, code });
        const linkTo = (id: string): string =>
          `${base}/${encodeURIComponent(workflowIds.subscription({ provider, id }))}`;
        const query = sealer.labels(code).map((each) => `${searchAttributes.account.name}="${each}"`);
        return {
          label,
          account: `${base}?query=${encodeURIComponent(query.join(' OR '))}`,
          subscriptions: Object.fromEntries(
            (await idsWithWorkflow(provider, subscriptions)).map((id) => [id, linkTo(id)]),
          ),
        };
      },
    }),
    route({
      name: 'search',
      method: 'get',
      path: '/search',
      summary: 'The accounts that an account code, a subscription id or an invoice number could mean',
      least: 'reader',
      query: z.strictObject({
        q: text(),
        prefix: flag.describe('Also up to 20 codes that begin with it, in any letter case'),
      }),
      reply: z.object({
        data: z.array(matchSchema),
        next: maybeText.describe('Always null'),
        more: z.boolean().describe('Whether more codes begin with the text than are listed'),
      }),
      handle: async ({ query }) => ({ ...(await search(db, query.q, query.prefix)), next: null }),
    }),
  ];
}
