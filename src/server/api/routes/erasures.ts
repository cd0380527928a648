import { z } from 'zod';
import { toFailure } from '../../../runtime/failure.js';
import { foldedProviders } from '../../../providers/index.js';
import { countRows, obstacleTo } from '../../../store/account-rows.js';
import { findErasure, requestErasure } from '../../../store/erasures.js';
import { countTemporaryEvents } from '../../../store/events.js';
import { erasureStates } from '../../../store/schema.js';
import { workflowIds } from '../../../../workflows/messages.js';
import { erase } from '../../../jobs/erase.js';
import { readJob, startJob } from '../../../temporal/jobs.js';
import { notFound, Problem } from '../problem.js';
import { accountParams, flag, idParams } from '../requests.js';
import { route, type RouteDeps } from '../route.js';

const erasureSchema = z.object({
  id: z.string(),
  state: z.enum(erasureStates).describe('`clearing`: it is gone from the store, and not yet from Temporal'),
});

const erasureReportSchema = z.object({
  erasure: erasureSchema.nullable().describe('Null in a dry run'),
  subscriptions: z.int(),
  invoices: z.int(),
  timelineEntries: z.int(),
  notifications: z.int(),
  events: z.int(),
});

export function erasureRoutes({ db, client, sealer, answers, throughTemporal }: RouteDeps) {
  return [
    route({
      name: 'eraseAccount',
      method: 'delete',
      path: '/accounts/{provider}/{code}',
      summary: 'Erase an account from the store and from Temporal. It goes on in the background',
      params: accountParams,
      query: z.strictObject({ dryRun: flag.describe('Count what would go, and change nothing') }),
      status: 202,
      reply: erasureReportSchema,
      async handle({ params, query: { dryRun } }) {
        // Until the recovery from a restore is over, the store may lack a folded provider's live subscriptions.
        if (foldedProviders.includes(params.provider)) await answers.checkProvider(params.provider);
        const obstacle = await obstacleTo(db, params);
        if (obstacle) throw new Problem(409, 'in_use', `The account cannot be erased: ${obstacle}.`);
        const { timeline: timelineEntries, ...counts } = await countRows({ db, sealer }, params);
        const report = { ...counts, timelineEntries };
        if (!Object.values(report).some(Boolean) && !(await answers.stored(params)).known) notFound('account');
        if (dryRun) return { erasure: null, ...report };

        const { id, state } = await requestErasure({ db, sealer }, params, 'operator');
        // The request is saved already. If Temporal fails here, the next reconcile starts the job.
        await throughTemporal(() => startJob(client, erase, id)).catch(() => undefined);
        return { erasure: { id, state }, ...report };
      },
    }),
    route({
      name: 'getErasure',
      method: 'get',
      path: '/erasures/{id}',
      summary: "An erasure's progress. It is `refused` if the provider turns out to have a live subscription",
      params: idParams,
      reply: erasureSchema.extend({
        failure: z.string().nullable().describe('Why its last attempt failed, or why Temporal cannot say'),
        stopped: z.boolean().describe('Whether that failure needs a person. Each reconcile starts the erasure again'),
        undeliveredEvents: z.int().describe('Of all erased accounts. Each holds its code until it is delivered'),
      }),
      async handle({ params }) {
        const { id, state } = (await findErasure(db, params.id)) ?? notFound('erasure');
        const read = () => readJob(client, workflowIds.job(erase.name, id));
        const isUnderWay = state === 'requested' || state === 'clearing';
        const job = isUnderWay
          ? await throughTemporal(read).catch((error: unknown) => ({
              state: 'running',
              failure: toFailure(error).message,
            }))
          : undefined;
        const undeliveredEvents = await countTemporaryEvents(db);
        return { id, state, failure: job?.failure ?? null, stopped: job?.state === 'failed', undeliveredEvents };
      },
    }),
  ];
}
