/** The jobs that work on the whole installation. */
import { z } from 'zod';
import { rekey } from '../../../jobs/rekey.js';
import { jobSchema, readJob, startJob, type JobDescription } from '../../../temporal/jobs.js';
import { workflowIds } from '../../../../workflows/messages.js';
import { notFound } from '../problem.js';
import { route, started, type RouteDeps } from '../route.js';

export function jobRoutes({ client, sealer, throughTemporal }: RouteDeps) {
  const start = async (job: JobDescription, subject?: string) => ({
    id: await throughTemporal(() => startJob(client, job, subject)),
  });
  const read = async ({ name }: JobDescription, subject?: string) =>
    (await throughTemporal(() => readJob(client, workflowIds.job(name, subject)))) ?? notFound('run');

  return [
    route({
      name: 'rekey',
      method: 'post',
      path: '/rekey',
      summary: 'Seal everything again with the first key of BILLHOOK_ENCRYPTION_KEY',
      status: 202,
      reply: started,
      handle: () => start(rekey, sealer.fingerprint),
    }),
    route({
      name: 'getRekey',
      method: 'get',
      path: '/rekey',
      summary: 'The latest run for that key. Once it has succeeded, the other keys can go',
      reply: jobSchema.extend({
        resealed: z.int(),
        heldByTemporal: z.int().describe('Running workflows that it waits for, since they still need an old key'),
      }),
      async handle() {
        const job = await read(rekey, sealer.fingerprint);
        return { ...job, resealed: 0, heldByTemporal: 0, ...job.progress?.counts };
      },
    }),
  ];
}
