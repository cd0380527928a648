import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { wakeEndpoints } from '../../../delivery/wake.js';
import {
  deliverySchema,
  findDeliveries,
  listDeliveries,
  reopenDeliveries,
  wasReopened,
  type Delivery,
} from '../../../store/deliveries.js';
import { findStoredEndpoint } from '../../../store/endpoints.js';
import { eventSchema, listEvents } from '../../../store/events.js';
import { deliveryStates } from '../../../store/schema.js';
import { notFound, Problem } from '../problem.js';
import { bulkPaging, flag, idempotencyKey, idParams, paging, text } from '../requests.js';
import { pageOf, route, type RouteDeps } from '../route.js';

const ALREADY_DELIVERED = 'It was delivered already. To send it a second time, add --again, or ?again=true.';

export function deliveryRoutes({ db, client, sealer, throughTemporal }: RouteDeps) {
  const findDelivery = async (id: string): Promise<Delivery> =>
    (await findDeliveries(db, [id]))[0] ?? notFound('delivery');

  // A repeated idempotency key adds no attempt. The endpoints are woken anyway, because the first request may have
  // failed before it reached Temporal.
  const wake = (): Promise<void> => throughTemporal(() => wakeEndpoints({ db, client }));

  return [
    route({
      name: 'listEvents',
      method: 'get',
      path: '/events',
      summary: 'Events, newest first',
      query: z.strictObject({ type: text().optional(), account: text().optional(), ...paging }),
      reply: pageOf(eventSchema),
      handle: ({ query }) => listEvents(db, sealer, query),
    }),
    route({
      name: 'listDeliveries',
      method: 'get',
      path: '/deliveries',
      summary: 'Deliveries with their attempts, newest first',
      query: z.strictObject({
        state: z.enum(deliveryStates).optional(),
        endpoint: text().optional(),
        event: text().optional(),
        ...paging,
      }),
      reply: pageOf(deliverySchema),
      handle: ({ query }) => listDeliveries(db, { ...query, state: query.state && [query.state] }),
    }),
    route({
      name: 'getDelivery',
      method: 'get',
      path: '/deliveries/{id}',
      summary: 'One delivery',
      params: idParams,
      reply: deliverySchema,
      handle: ({ params }) => findDelivery(params.id),
    }),
    route({
      name: 'retryDelivery',
      method: 'post',
      path: '/deliveries/{id}/retry',
      summary: 'Try a delivery now, with a fresh round of attempts. This enables its endpoint again',
      params: idParams,
      query: z.strictObject({ again: flag.describe('Even if it has been delivered. Without this, that is a 409') }),
      headers: idempotencyKey,
      status: 202,
      reply: deliverySchema,
      async handle({ params, query, headers }) {
        const key = headers['idempotency-key'] ?? randomUUID();
        await reopenDeliveries(db, [params.id], key, query.again ? 'again' : 'first');
        const delivery = await findDelivery(params.id);
        if (!(await wasReopened(db, params.id, key))) throw new Problem(409, 'already_delivered', ALREADY_DELIVERED);
        await wake();
        return delivery;
      },
    }),
    route({
      name: 'retryEndpoint',
      method: 'post',
      path: '/endpoints/{id}/retry',
      summary: "Retry one page of an endpoint's dead and waiting deliveries. Repeat with `next` as the cursor",
      params: idParams,
      query: z.strictObject(bulkPaging),
      headers: idempotencyKey,
      status: 202,
      reply: pageOf(deliverySchema),
      async handle({ params, query, headers }) {
        const { id } = (await findStoredEndpoint(db, params.id)) ?? notFound('endpoint');
        const { data, next } = await listDeliveries(db, { ...query, endpoint: id, state: ['dead', 'pending'] });
        const ids = data.map((delivery) => delivery.id);
        await reopenDeliveries(db, ids, headers['idempotency-key'] ?? randomUUID(), 'in turn');
        const reopened = await findDeliveries(db, ids);
        await wake();
        return { data: reopened, next };
      },
    }),
  ];
}
