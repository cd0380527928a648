import { workflowEndpoints } from '../../../store/endpoints.js';
import { describeTemporal, readTaskQueue } from '../../../temporal/describe.js';
import { clientFor } from '../../../temporal/user-workflows.js';
import { jobs } from '../../../jobs/index.js';
import { findFailingJobs } from '../../../temporal/jobs.js';
import { Problem } from '../problem.js';
import * as replies from '../replies.js';
import { route, type ApiDependencies } from '../route.js';
import { throughTemporal } from '../temporal.js';

export function temporalRoutes({ db, client }: ApiDependencies) {
  async function describeEndpoints() {
    const described = (await workflowEndpoints(db)).map(async (endpoint) => {
      const read = () => readTaskQueue(clientFor(client, endpoint.namespace), endpoint.taskQueue);
      const queue = await throughTemporal(client, read).catch(() => undefined);
      return { ...endpoint, workers: queue?.workers ?? null };
    });
    return Promise.all(described);
  }

  async function describeFailingJobs() {
    return (await throughTemporal(client, () => findFailingJobs(client))).map(({ name, subject, state, failure }) => ({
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
      reply: replies.temporalReport,
      async handle() {
        const found = await throughTemporal(client, () => describeTemporal(client));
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
