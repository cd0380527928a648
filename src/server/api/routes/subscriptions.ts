import { z } from 'zod';
import { statuses } from '../../../billing/model.js';
import { signalSubscription } from '../../../temporal/start.js';
import {
  countByStatus,
  findSubscription,
  listedSubscriptionSchema,
  listSubscriptions,
  toListed,
} from '../../../store/subscriptions.js';
import { signalNames, workflowIds } from '../../../../workflows/messages.js';
import { notFound } from '../problem.js';
import { attribution, paging, provider, subscriptionParams, text } from '../requests.js';
import { pageOf, route, type RouteDeps } from '../route.js';

export function subscriptionRoutes({ db, client, answers, throughTemporal }: RouteDeps) {
  return [
    route({
      name: 'listSubscriptions',
      method: 'get',
      path: '/subscriptions',
      summary: 'Subscriptions, the most recently seen first',
      least: 'reader',
      query: z.strictObject({
        status: z.enum(statuses).optional(),
        plan: text().optional(),
        account: text().optional(),
        provider: provider.optional(),
        ...paging,
      }),
      reply: pageOf(listedSubscriptionSchema),
      handle: ({ query }) => listSubscriptions(db, query),
    }),
    route({
      name: 'countSubscriptions',
      method: 'get',
      path: '/subscriptions/counts',
      summary: 'How many subscriptions have each status',
      least: 'reader',
      reply: z.record(z.enum(statuses), z.int()),
      handle: () => countByStatus(db),
    }),
    route({
      name: 'getSubscription',
      method: 'get',
      path: '/subscriptions/{provider}/{id}',
      summary: 'One subscription',
      least: 'reader',
      params: subscriptionParams,
      reply: listedSubscriptionSchema,
      handle: async ({ params }) => toListed((await findSubscription(db, params)) ?? notFound('subscription')),
    }),
    route({
      name: 'signalSubscription',
      method: 'post',
      path: '/subscriptions/{provider}/{id}/signals/{name}',
      summary: 'Tell a subscription to fetch its state again. No signal changes billing',
      params: subscriptionParams.extend({ name: z.enum(signalNames) }),
      body: attribution,
      status: 202,
      reply: z.object({ workflowId: z.string(), known: z.boolean().describe('Whether billhook had heard of it') }),
      async handle({ params: { name, ...ref }, body }) {
        await answers.checkProvider(ref.provider);
        const known = (await findSubscription(db, ref)) !== undefined;
        await throughTemporal(() => signalSubscription(client, ref, name, body));
        return { workflowId: workflowIds.subscription(ref), known };
      },
    }),
  ];
}
