import { describeTemporal } from '../../temporal/describe.js';
import { Problem } from '../problem.js';
import * as replies from '../replies.js';
import { route, type ApiDependencies } from '../route.js';
import { throughTemporal } from '../temporal.js';

export function temporalRoutes({ client }: ApiDependencies) {
  return [
    route({
      name: 'getTemporal',
      method: 'get',
      path: '/temporal',
      summary: "The service's Temporal: its address, set-up and workers",
      reply: replies.temporalReport,
      async handle() {
        const found = await throughTemporal(client, () => describeTemporal(client));
        if (found) return found;
        throw new Problem(
          503,
          'no_namespace',
          'The namespace is gone. `billhook serve` creates it again; see its log.',
        );
      },
    }),
  ];
}
