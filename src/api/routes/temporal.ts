import { Connection, type Client } from '@temporalio/client';
import proto from '@temporalio/proto';
import { z } from 'zod';
import { SECOND } from '../../../activities/rules/time.js';
import { TASK_QUEUE } from '../../../workflows/messages.js';
import { missingAttributes, retentionDays } from '../../temporal/namespace.js';
import { readSchedule } from '../../temporal/schedule.js';
import { Problem } from '../problem.js';
import { route, type ApiDependencies, type Route } from '../route.js';
import { throughTemporal } from '../temporal.js';

const survey = z.object({
  address: z.string(),
  namespace: z.string(),
  retentionDays: z.number(),
  missingAttributes: z.array(z.string()),
  schedule: z
    .object({
      paused: z.boolean(),
      everyMs: z.number().optional(),
      marks: z.object({ key: z.string().optional(), store: z.string().optional() }),
    })
    .nullable(),
  workers: z.int().describe('Those that polled the task queue in the last 90 seconds'),
});
export type Survey = z.infer<typeof survey>;

/** A poll lasts a minute, but Temporal goes on listing a dead worker for five. */
const POLLED_WITHIN = 90 * SECOND;

/** What `billhook doctor` judges. `undefined` where the namespace does not exist. */
export async function surveyTemporal(client: Client): Promise<Survey | undefined> {
  const { namespace } = client.options;
  const days = await retentionDays(client);
  if (days === undefined) return undefined;
  const [missing, schedule, { pollers }] = await Promise.all([
    missingAttributes(client),
    readSchedule(client),
    client.workflowService.describeTaskQueue({
      namespace,
      taskQueue: { name: TASK_QUEUE },
      taskQueueType: proto.temporal.api.enums.v1.TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW,
    }),
  ]);
  const live = pollers.filter(({ lastAccessTime: at }) => Number(at?.seconds) * SECOND > Date.now() - POLLED_WITHIN);
  return {
    address: client.connection instanceof Connection ? client.connection.options.address : 'an unknown address',
    namespace,
    retentionDays: days,
    missingAttributes: missing,
    schedule: schedule ?? null,
    workers: live.length,
  };
}

export function temporalRoutes({ client }: ApiDependencies): Route[] {
  return [
    route({
      name: 'getTemporal',
      method: 'get',
      path: '/temporal',
      summary: "The service's Temporal: its address, set-up and workers",
      reply: survey,
      async handle() {
        const found = await throughTemporal(client, () => surveyTemporal(client));
        if (found) return found;
        throw new Problem(503, 'no_namespace', 'The namespace is gone. Restart `billhook serve`, which creates it.');
      },
    }),
  ];
}
