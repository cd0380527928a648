import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { wakeEndpoints } from '../../../delivery/wake.js';
import {
  deliverySchema,
  findDeliveries,
  listDeliveries,
  reopenDeliveries,
  type Delivery,
} from '../../../store/deliveries.js';
import { findStoredEndpoint } from '../../../store/endpoints.js';
import { eventSchema, listEvents } from '../../../store/events.js';
import { deliveryStates } from '../../../store/schema.js';
import { notFound } from '../problem.js';
import { bulkPaging, idempotencyKey, idParams, paging, text } from '../requests.js';
import { pageOf, route, type RouteDeps } from '../route.js';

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
      headers: idempotencyKey,
      status: 202,
      reply: deliverySchema,
      async handle({ params, headers }) {
        await reopenDeliveries(db, [params.id], headers['idempotency-key'] ?? randomUUID(), 'first');
        const delivery = await findDelivery(params.id);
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
