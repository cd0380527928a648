import { z } from 'zod';
import { Failure, ignore } from '../../../runtime/failure.js';
import { isLinkLocal } from '../../../delivery/post.js';
import { posterFor } from '../../../delivery/send.js';
import { wakeEndpoints } from '../../../delivery/wake.js';
import { asksFor, canMatch } from '../../../billing/delivery.js';
import {
  addEndpoint,
  changeEndpoint,
  deleteEndpoint,
  endpointSchema,
  findStoredEndpoint,
  listEndpoints,
  rotateSecret,
  stillSigning,
  toEndpoint,
  workflowEndpoints,
  type StoredEndpoint,
} from '../../../store/endpoints.js';
import { workflowTargetSchema, type WorkflowTarget } from '../../../store/shapes.js';
import { randomId } from '../../../store/events.js';
import { backfill } from '../../../jobs/backfill.js';
import { startJob } from '../../../temporal/jobs.js';
import { retentionDays } from '../../../temporal/namespace.js';
import { clientFor } from '../../../temporal/user-workflows.js';
import { notFound, Problem } from '../problem.js';
import { flag, idParams, paging, text } from '../requests.js';
import { pageOf, route, started, type RouteDeps } from '../route.js';

const url = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true })
  .max(2000)
  .refine((value) => !isLinkLocal(new URL(value).hostname), 'must not be a link-local address')
  .refine((value) => !/%(?![\da-f]{2})/i.test(value), 'must write a percent sign as %25');

const pattern = text().refine(
  canMatch,
  'matches no event. Use a name such as access.changed, or a pattern such as subscription.* or *',
);

const events = z.array(pattern).min(1).max(100);

/** Each old secret adds a signature to every delivery. */
const MOST_OLD_SECRETS = 10;

const name = text(100).regex(/^[!-~]+$/, 'must be printable ASCII, without spaces');
const workflow = z.strictObject({
  ...workflowTargetSchema.shape,
  type: name,
  taskQueue: name,
  namespace: name.default('default'),
});

const testAnswer = z.object({ ok: z.boolean(), status: z.int().nullable(), error: z.string().nullable() });

const ON_TEMPORAL_CLOUD =
  'On Temporal Cloud, both namespaces must be in one region, TEMPORAL_ADDRESS must be its regional endpoint ' +
  '(<region>.<cloud>.api.temporal.io:7233), and TEMPORAL_API_KEY must have write access to both.';

export function endpointRoutes({ db, client, sealer, throughTemporal }: RouteDeps) {
  const find = async (id: string): Promise<StoredEndpoint> =>
    (await findStoredEndpoint(db, id)) ?? notFound('endpoint');

  // A paused endpoint's workflow ends even if a retry is ahead, so a resume must wake it for deliveries that are not due.
  // The change is saved already. If Temporal fails here, a later commit or reconcile wakes the endpoint.
  const wake = (): Promise<void> =>
    throughTemporal(() => wakeEndpoints({ db, client }, 'pending')).catch(() => undefined);

  async function findUrl(id: string, needed: string): Promise<StoredEndpoint> {
    const endpoint = await find(id);
    if (!endpoint.workflow) return endpoint;
    throw new Problem(
      409,
      'is_workflow',
      `This endpoint is a workflow, and has no ${needed}. \`billhook doctor\` checks its workers.`,
    );
  }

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
    const found = await throughTemporal(() => retentionDays(clientFor(client, namespace)).catch(ignore(Failure)));
    if (found === undefined)
      throw refused(
        `billhook's Temporal has no namespace ${namespace} that its credentials may use. ${ON_TEMPORAL_CLOUD}`,
      );
  }

  async function sendTest(endpoint: StoredEndpoint): Promise<z.infer<typeof testAnswer>> {
    const body = JSON.stringify({ type: 'endpoint.test', timestamp: new Date(), data: { endpoint: endpoint.id } });
    const { ok = false, status = null, error = null } = await posterFor(sealer, endpoint)(randomId('evt'), body);
    return { ok, status, error };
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
        events: events.default(['*']),
      }),
      status: 201,
      reply: endpointSchema.extend({ secret: z.string().nullable() }),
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
      reply: pageOf(endpointSchema),
      handle: ({ query }) => listEndpoints(db, sealer, query),
    }),
    route({
      name: 'getEndpoint',
      method: 'get',
      path: '/endpoints/{id}',
      summary: 'One endpoint',
      params: idParams,
      reply: endpointSchema,
      handle: async ({ params }) => toEndpoint(sealer, await find(params.id)),
    }),
    route({
      name: 'changeEndpoint',
      method: 'patch',
      path: '/endpoints/{id}',
      summary: 'Move, filter, pause or resume an endpoint. It keeps its secret and its queue',
      params: idParams,
      body: z.strictObject({ url: url.optional(), events: events.optional(), paused: z.boolean().optional() }),
      reply: endpointSchema,
      async handle({ params: { id }, body }) {
        if (Object.keys(body).length === 0) throw new Problem(400, 'invalid_request', 'Give url, events or paused.');
        await (body.url ? findUrl(id, 'URL') : find(id));
        const changed = await changeEndpoint(db, sealer, id, body);
        await wake();
        return changed;
      },
    }),
    route({
      name: 'rotateSecret',
      method: 'post',
      path: '/endpoints/{id}/rotate',
      summary: 'Give an endpoint a new secret, which is shown only here. The old one signs too for 24 hours',
      params: idParams,
      body: z.strictObject({ dropOld: z.boolean().default(false).describe('Stop signing with the old ones now') }),
      reply: endpointSchema.extend({ secret: z.string() }),
      async handle({ params: { id }, body: { dropOld } }) {
        if (stillSigning(await findUrl(id, 'secret')).length >= MOST_OLD_SECRETS && !dropOld)
          throw new Problem(409, 'too_many_secrets', `${MOST_OLD_SECRETS} old secrets still sign. Wait, or drop them.`);
        return rotateSecret(db, sealer, id, dropOld);
      },
    }),
    route({
      name: 'testEndpoint',
      method: 'post',
      path: '/endpoints/{id}/test',
      summary: 'Send a signed `endpoint.test` now, and report the answer. It is neither kept nor retried',
      params: idParams,
      reply: testAnswer.extend({
        newSecretAlone: testAnswer
          .nullable()
          .describe('During a rotation, the answer to a second test that only the new secret signs'),
      }),
      async handle({ params: { id } }) {
        const endpoint = await findUrl(id, 'URL to test');
        const answer = await sendTest(endpoint);
        const isRotating = stillSigning(endpoint).length > 0;
        return { ...answer, newSecretAlone: isRotating ? await sendTest({ ...endpoint, oldSecrets: [] }) : null };
      },
    }),
    route({
      name: 'backfillEndpoint',
      method: 'post',
      path: '/endpoints/{id}/backfill',
      summary: "Send every account's current access.changed to this endpoint alone, behind its live events",
      params: idParams,
      status: 202,
      reply: started,
      async handle({ params: { id } }) {
        if (!asksFor(await find(id), 'access.changed'))
          throw new Problem(
            409,
            'not_subscribed',
            'This endpoint does not take access.changed. Add it to its events first.',
          );
        return { id: await throughTemporal(() => startJob(client, backfill, id)) };
      },
    }),
    route({
      name: 'deleteEndpoint',
      method: 'delete',
      path: '/endpoints/{id}',
      summary: 'Delete an endpoint and its deliveries',
      params: idParams,
      query: z.strictObject({ discard: flag.describe('Even if some are undelivered') }),
      status: 204,
      async handle({ params: { id }, query: { discard = false } }) {
        await find(id);
        const undelivered = await deleteEndpoint(db, id, discard);
        if (undelivered > 0) {
          const cure = 'Move the endpoint or retry them, or discard them (?discard=true, --discard).';
          throw new Problem(409, 'undelivered', `Events that this endpoint has not had: ${undelivered}. ${cure}`);
        }
      },
    }),
  ];
}
