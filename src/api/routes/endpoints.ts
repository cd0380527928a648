import { z } from 'zod';
import { Failure } from '../../failure.js';
import { isLinkLocal } from '../../delivery/post.js';
import { canMatch, type WorkflowTarget } from '../../billing/delivery.js';
import { addEndpoint, deleteEndpoint, findEndpoint, listEndpoints, workflowEndpoints } from '../../store/endpoints.js';
import { retentionDays } from '../../temporal/namespace.js';
import { clientFor } from '../../temporal/user-workflows.js';
import { notFound, Problem } from '../problem.js';
import * as replies from '../replies.js';
import { idParams, paging, text } from '../requests.js';
import { route, type ApiDependencies } from '../route.js';
import { throughTemporal } from '../temporal.js';

const url = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true })
  .max(2000)
  .refine((value) => !isLinkLocal(new URL(value).hostname), 'must not be a link-local address')
  .refine((value) => !/%(?![\da-f]{2})/i.test(value), 'must write a percent sign as %25');

const pattern = text().refine(
  canMatch,
  'matches no event. Use a name such as access.changed, or a pattern such as subscription.* or *',
);

const name = text(100).regex(/^[!-~]+$/, 'must be printable ASCII, without spaces');
const workflow = z.strictObject({ type: name, taskQueue: name, namespace: name.default('default') });

export function endpointRoutes({ db, client, sealer }: ApiDependencies) {
  async function checkWorkflow({ type, namespace }: WorkflowTarget): Promise<void> {
    const refused = (why: string): Problem => new Problem(400, 'invalid_request', `workflow.namespace: ${why}`);
    if (namespace.toLowerCase() === client.options.namespace.toLowerCase())
      throw refused(`${namespace} is billhook's own, where no account code may be readable. Use one of yours.`);
    const twin = (await workflowEndpoints(db)).find((each) => each.type === type && each.namespace === namespace);
    if (twin)
      throw new Problem(
        409,
        'duplicate',
        `The endpoint ${twin.id} starts that workflow already. Give one endpoint all its events.`,
      );
    const found = await throughTemporal(client, () =>
      retentionDays(clientFor(client, namespace)).catch((error: unknown) => {
        if (!(error instanceof Failure)) throw error;
      }),
    );
    if (found === undefined)
      throw refused(`billhook's Temporal has no namespace ${namespace} that its credentials may use.`);
  }

  return [
    route({
      name: 'addEndpoint',
      method: 'post',
      path: '/endpoints',
      summary: "Register a URL or a workflow for events. A URL's secret is shown only here",
      body: z.strictObject({
        url: url.optional(),
        workflow: workflow.optional(),
        events: z.array(pattern).min(1).max(100).default(['*']),
      }),
      status: 201,
      reply: replies.endpoint.extend({ secret: z.string().nullable() }),
      async handle({ body: { url, workflow, events } }) {
        const target = url ?? workflow;
        if (!target || (url && workflow)) throw new Problem(400, 'invalid_request', 'Give either url or workflow.');
        if (workflow) await checkWorkflow(workflow);
        return addEndpoint(db, sealer, target, events);
      },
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
