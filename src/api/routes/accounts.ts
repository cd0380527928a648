import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { latestPlan } from '../../billing/grants.js';
import type { AccessDocument } from '../../billing/model.js';
import { billingTime, DAY, SECOND, toSecond } from '../../billing/time.js';
import { changeOverride } from '../../temporal/start.js';
import type { AccountKey } from '../../store/accounts.js';
import { search } from '../../store/search.js';
import { readTimeline } from '../../store/timeline.js';
import { listAccounts } from '../../store/views.js';
import { searchAttributes, workflowIds, type OverrideChange } from '../../../workflows/messages.js';
import type { Answers } from '../answers.js';
import { Problem } from '../problem.js';
import * as replies from '../replies.js';
import { accountParams, actor, addOns, attribution, instant, paging, quantity, reason, text } from '../requests.js';
import { route, type ApiDependencies } from '../route.js';
import { throughTemporal } from '../temporal.js';

const overrideBody = z
  .strictObject({
    access: z.boolean(),
    plan: text().nullish().describe('What a grant gives. By default, the plan that the account last had'),
    quantity: quantity.nullish().describe('By default, what the account last had'),
    addOns: addOns.nullish().describe('By default, what the account last had. An empty list gives none'),
    until: instant.nullish().describe('Without it or `forSeconds`, the override holds until it is cleared'),
    forSeconds: z
      .number()
      .min(1)
      .max((3660 * DAY) / SECOND)
      .nullish()
      .describe("From now, by billhook's clock"),
    actor,
    reason,
  })
  .refine(({ until, forSeconds }) => !(until && forSeconds), { path: ['forSeconds'], error: 'cannot go with until' })
  .superRefine(({ access, plan, quantity, addOns }, context) => {
    for (const [field, given] of Object.entries({ plan, quantity, addOns: addOns?.length })) {
      if (given && !access)
        context.addIssue({ code: 'custom', path: [field], message: 'belongs to a grant: a block covers every plan' });
    }
  });

export function accountRoutes({ db, client, sealer, uiUrl, simulation }: ApiDependencies, answers: Answers) {
  const ofAccount = { params: accountParams, forReaders: true } as const;

  async function change(key: AccountKey, what: OverrideChange): Promise<AccessDocument> {
    await throughTemporal(client, () => changeOverride(client, sealer.toAccountRef(key.provider, key.code), what));
    return answers.stored(key);
  }

  async function defaultPlan(key: AccountKey): Promise<string> {
    const { subscriptions, override } = await answers.stored(key);
    const plan = latestPlan(subscriptions, override);
    if (!plan)
      throw new Problem(400, 'invalid_request', 'plan is required: this account has no subscription to take one from.');
    return plan;
  }

  return [
    route({
      name: 'listAccounts',
      method: 'get',
      path: '/accounts',
      summary: 'What each account may use, as its last event said, the most recently seen first',
      forReaders: true,
      query: z.strictObject(paging),
      reply: replies.pageOf(replies.listedAccount),
      handle: ({ query }) => listAccounts(db, query),
    }),
    route({
      ...ofAccount,
      name: 'getAccess',
      method: 'get',
      path: '/accounts/{provider}/{code}/access',
      summary: 'What the account may use right now',
      reply: replies.accessDocument,
      handle: ({ params }) => answers.access(params),
    }),
    route({
      ...ofAccount,
      name: 'refreshAccount',
      method: 'post',
      path: '/accounts/{provider}/{code}/refresh',
      summary: 'Ask the provider now, ahead of background work',
      reply: replies.accessDocument,
      handle: ({ params }) => answers.refresh(params),
    }),
    route({
      ...ofAccount,
      name: 'getTimeline',
      method: 'get',
      path: '/accounts/{provider}/{code}/timeline',
      summary: 'What happened, oldest first, from `since` up to but not including `until`',
      query: z.strictObject({ since: instant.optional(), until: instant.optional(), ...paging }),
      reply: replies.pageOf(replies.timelineEntry),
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
      reply: replies.links,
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
          subscriptions: Object.fromEntries(subscriptions.map(({ id }) => [id, linkTo(id)])),
        };
      },
    }),
    route({
      name: 'setOverride',
      method: 'put',
      path: '/accounts/{provider}/{code}/override',
      summary: 'Grant or block, whatever the provider says',
      params: accountParams,
      body: overrideBody,
      reply: replies.accessDocument,
      async handle({ params, body: { until: date, forSeconds, ...body } }) {
        const now = billingTime(Date.now(), simulation?.clock);
        if (date && date.getTime() <= now) throw new Problem(400, 'invalid_request', 'until: must be in the future.');
        const end = forSeconds ? now + forSeconds * SECOND : date;
        const until = end ? toSecond(end) : null;

        // During the import this brings the account in, so that the override's end cannot lock a payer out.
        if (!(await answers.checkProvider(params.provider).catch(() => true)))
          await answers.refresh(params).catch(() => undefined);
        const plan = body.access ? (body.plan ?? (await defaultPlan(params))) : null;
        return change(params, { id: randomUUID(), set: { ...body, plan, until, addOns: body.addOns ?? undefined } });
      },
    }),
    route({
      name: 'clearOverride',
      method: 'delete',
      path: '/accounts/{provider}/{code}/override',
      summary: 'End the grant or block',
      params: accountParams,
      body: attribution,
      reply: replies.accessDocument,
      async handle({ params, body }) {
        const document = await answers.stored(params);
        return document.known ? change(params, { id: randomUUID(), clear: body }) : document;
      },
    }),
    route({
      name: 'search',
      method: 'get',
      path: '/search',
      summary: 'The accounts that an account code, a subscription id or an invoice number could mean',
      forReaders: true,
      query: z.strictObject({ q: text() }),
      reply: replies.pageOf(replies.match),
      handle: async ({ query }) => ({ data: await search(db, query.q), next: null }),
    }),
  ];
}
