import { z } from 'zod';
import { isLinkLocal } from '../../delivery/post.js';
import { canMatch } from '../../billing/delivery.js';
import { addEndpoint, deleteEndpoint, findEndpoint, listEndpoints } from '../../store/endpoints.js';
import { notFound } from '../problem.js';
import * as replies from '../replies.js';
import { idParams, paging, text } from '../requests.js';
import { route, type ApiDependencies } from '../route.js';

const url = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true })
  .max(2000)
  .refine((value) => !isLinkLocal(new URL(value).hostname), 'must not be a link-local address')
  .refine((value) => !/%(?![\da-f]{2})/i.test(value), 'must write a percent sign as %25');

const pattern = text().refine(
  canMatch,
  'matches no event. Use a name such as access.changed, or a pattern such as subscription.* or *',
);

export function endpointRoutes({ db, sealer }: ApiDependencies) {
  return [
    route({
      name: 'addEndpoint',
      method: 'post',
      path: '/endpoints',
      summary: 'Register a URL for events. Its secret is shown only here',
      body: z.strictObject({ url, events: z.array(pattern).min(1).max(100).default(['*']) }),
      status: 201,
      reply: replies.endpoint.extend({ secret: z.string() }),
      handle: ({ body }) => addEndpoint(db, sealer, body.url, body.events),
    }),
    route({
      name: 'listEndpoints',
      method: 'get',
      path: '/endpoints',
      summary: 'Endpoints, newest first',
      query: z.strictObject(paging),
      reply: replies.pageOf(replies.endpoint),
      handle: ({ query }) => listEndpoints(db, sealer, query),
    }),
    route({
      name: 'getEndpoint',
      method: 'get',
      path: '/endpoints/{id}',
      summary: 'One endpoint',
      params: idParams,
      reply: replies.endpoint,
      handle: async ({ params }) => (await findEndpoint(db, sealer, params.id)) ?? notFound('endpoint'),
    }),
    route({
      name: 'deleteEndpoint',
      method: 'delete',
      path: '/endpoints/{id}',
      summary: 'Delete an endpoint and its deliveries',
      params: idParams,
      status: 204,
      handle: async ({ params }) => (await deleteEndpoint(db, params.id)) || notFound('endpoint'),
    }),
  ];
}
