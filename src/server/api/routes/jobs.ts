/** The jobs that work on the whole installation. */
import { rekey } from '../../../jobs/rekey.js';
import { readJob, startJob } from '../../../temporal/jobs.js';
import { workflowIds } from '../../../../workflows/messages.js';
import { notFound } from '../problem.js';
import * as replies from '../replies.js';
import { route, type ApiDependencies } from '../route.js';
import { throughTemporal } from '../temporal.js';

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
      reply: replies.started,
      handle: () => start(rekey, sealer.fingerprint),
    }),
    route({
      name: 'getRekey',
      method: 'get',
      path: '/rekey',
      summary: 'The latest run for that key. Once it has succeeded, the other keys can go',
      reply: replies.rekeyReport,
      async handle() {
        const job = await read(rekey, sealer.fingerprint);
        return { ...job, resealed: 0, heldByTemporal: 0, ...job.progress?.counts };
      },
    }),
  ];
}
