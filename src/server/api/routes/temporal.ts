import { z } from 'zod';
import { allEndpoints, workflowEndpoints } from '../../../store/endpoints.js';
import { maybeText, workflowTargetSchema } from '../../../store/shapes.js';
import { describeTemporal, readTaskQueue, temporalReportSchema } from '../../../temporal/describe.js';
import { clientFor } from '../../../temporal/user-workflows.js';
import { backfill } from '../../../jobs/backfill.js';
import { jobs } from '../../../jobs/index.js';
import { rekey } from '../../../jobs/rekey.js';
import { findFailingJobs } from '../../../temporal/jobs.js';
import { Problem } from '../problem.js';
import { route, type RouteDeps } from '../route.js';

const replySchema = temporalReportSchema.extend({
  failingJobs: z
    .array(
      z.object({
        job: z.string(),
        failure: z.string(),
        restart: maybeText.describe('The command that runs the job again. Null while it is retried without one'),
      }),
    )
    .describe('Background jobs, such as an erasure, that have stopped or have failed for some minutes'),
  workflowEndpoints: z.array(
    workflowTargetSchema.extend({
      id: z.string(),
      workers: z.int().nullable().describe('Null if Temporal would not say'),
    }),
  ),
});

export function temporalRoutes({ db, client, sealer, throughTemporal }: RouteDeps) {
  async function describeEndpoints() {
    const described = (await workflowEndpoints(db)).map(async (endpoint) => {
      const read = () => readTaskQueue(clientFor(client, endpoint.namespace), endpoint.taskQueue);
      const queue = await throughTemporal(read).catch(() => undefined);
      return { ...endpoint, workers: queue?.workers ?? null };
    });
    return Promise.all(described);
  }

  async function describeFailingJobs() {
    const failing = await throughTemporal(() => findFailingJobs(client));
    // Nobody can run a job again for a key that has been replaced, or for an endpoint that has been deleted.
    const endpointIds = (await allEndpoints(db)).map(({ id }) => id);
    const subjects = { [rekey.name]: [sealer.fingerprint], [backfill.name]: endpointIds };
    const current = failing.filter(({ name, subject }) => subjects[name]?.includes(subject) ?? true);
    return current.map(({ name, subject, state, failure }) => ({
      job: `${name} ${subject}`.trim(),
      failure: failure ?? '',
      restart: state === 'failed' ? (jobs.get(name)?.command?.(subject) ?? 'billhook reconcile') : null,
    }));
  }

  return [
    route({
      name: 'getTemporal',
      method: 'get',
      path: '/temporal',
      summary: "The service's Temporal: its address, set-up and workers, and those of the endpoints that are workflows",
      beforeRestoreCheck: true,
      reply: replySchema,
      async handle() {
        const found = await throughTemporal(() => describeTemporal(client));
        if (found)
          return { ...found, workflowEndpoints: await describeEndpoints(), failingJobs: await describeFailingJobs() };
        throw new Problem(
          503,
          'no_namespace',
          'The namespace is gone. `billhook serve` creates it again; see its log.',
        );
      },
    }),
  ];
}
