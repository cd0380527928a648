import { workflowEndpoints } from '../../store/endpoints.js';
import { describeTemporal, readTaskQueue } from '../../temporal/describe.js';
import { clientFor } from '../../temporal/user-workflows.js';
import { findFailingJobs } from '../failing-jobs.js';
import { Problem } from '../problem.js';
import * as replies from '../replies.js';
import { route, type ApiDependencies } from '../route.js';
import { throughTemporal } from '../temporal.js';

export function temporalRoutes(deps: ApiDependencies) {
  const { db, client } = deps;

  async function describeEndpoints() {
    const described = (await workflowEndpoints(db)).map(async (endpoint) => {
      const read = () => readTaskQueue(clientFor(client, endpoint.namespace), endpoint.taskQueue);
      const queue = await throughTemporal(client, read).catch(() => undefined);
      return { ...endpoint, workers: queue?.workers ?? null };
    });
    return Promise.all(described);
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
          return { ...found, workflowEndpoints: await describeEndpoints(), failingJobs: await findFailingJobs(deps) };
        throw new Problem(
          503,
          'no_namespace',
          'The namespace is gone. `billhook serve` creates it again; see its log.',
        );
      },
    }),
  ];
}
