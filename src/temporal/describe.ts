import { Connection, type Client } from '@temporalio/client';
import proto from '@temporalio/proto';
import { z } from 'zod';
import { SECOND } from '../billing/time.js';
import { TASK_QUEUE } from '../../workflows/messages.js';
import { missingAttributes, retentionDays } from './namespace.js';
import { readSchedule } from './schedule.js';

export const temporalReportSchema = z.object({
  address: z.string(),
  namespace: z.string(),
  retentionDays: z.number(),
  missingAttributes: z.array(z.string()),
  schedule: z
    .object({
      paused: z.boolean(),
      everyMs: z.number().optional(),
      marks: z.object({ key: z.string().optional(), digestKey: z.string().optional(), store: z.string().optional() }),
    })
    .nullable(),
  workers: z.int().describe('Those that polled the task queue in the last 90 seconds'),
  /** The store hears of a notification only from a worker, so the wait for a worker shows nowhere else. */
  backlogSeconds: z.number().describe('How long the oldest workflow task has waited for one'),
});
export type TemporalReport = z.infer<typeof temporalReportSchema>;

/** A poll lasts a minute, but Temporal goes on listing a dead worker for five. */
const POLLED_WITHIN = 90 * SECOND;

export async function readTaskQueue(
  { workflowService, options: { namespace } }: Client,
  name = TASK_QUEUE,
): Promise<Pick<TemporalReport, 'workers' | 'backlogSeconds'>> {
  const { pollers, stats } = await workflowService.describeTaskQueue({
    namespace,
    taskQueue: { name },
    taskQueueType: proto.temporal.api.enums.v1.TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW,
    reportStats: true,
  });
  const live = pollers.filter(({ lastAccessTime: at }) => Number(at?.seconds) * SECOND > Date.now() - POLLED_WITHIN);
  return { workers: live.length, backlogSeconds: Number(stats?.approximateBacklogAge?.seconds ?? 0) };
}

/** What `billhook doctor` judges. `undefined` where the namespace does not exist. */
export async function describeTemporal(client: Client): Promise<TemporalReport | undefined> {
  const days = await retentionDays(client);
  if (days === undefined) return undefined;
  const [missing, schedule, taskQueue] = await Promise.all([
    missingAttributes(client),
    readSchedule(client),
    readTaskQueue(client),
  ]);
  return {
    address: client.connection instanceof Connection ? client.connection.options.address : 'an unknown address',
    namespace: client.options.namespace,
    retentionDays: days,
    missingAttributes: missing,
    schedule: schedule ? { marks: schedule.marks, everyMs: schedule.everyMs, paused: schedule.paused } : null,
    ...taskQueue,
  };
}
