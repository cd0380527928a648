/** The jobs that work on the whole installation. */
import { z } from 'zod';
import { rekey } from '../../../jobs/rekey.js';
import { readJob, startJob } from '../../../temporal/jobs.js';
import { maybeText } from '../../../store/shapes.js';
import { workflowIds } from '../../../../workflows/messages.js';
import { notFound } from '../problem.js';
import { route, started, type ApiDependencies } from '../route.js';
import { throughTemporal } from '../temporal.js';

const jobSchema = z.object({
  state: z.enum(['running', 'succeeded', 'failed']),
  progress: z
    .object({
      text: z.string(),
      share: z.number().optional().describe('From 0 to 1'),
      counts: z.record(z.string(), z.number()).optional(),
    })
    .nullable(),
  failure: maybeText.describe('Why the job failed, or why its last attempt did'),
  attempts: z.int().describe('How often its current step has been tried'),
});

export function jobRoutes({ client, sealer }: ApiDependencies) {
  const start = async (job: Parameters<typeof startJob>[1], subject?: string) => ({
    id: await throughTemporal(client, () => startJob(client, job, subject)),
  });
  const read = async ({ name }: { name: string }, subject?: string) =>
    (await throughTemporal(client, () => readJob(client, workflowIds.job(name, subject)))) ?? notFound('run');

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
