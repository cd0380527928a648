import { WorkflowNotFoundError } from '@temporalio/client';
import { z } from 'zod';
import { ignore } from '../../../runtime/failure.js';
import { startReconcile } from '../../../temporal/start.js';
import { missingKey } from '../../../providers/recurly/sync-problem.js';
import { readInstallation } from '../../../store/installation.js';
import { readReport, reportSchema, type Report } from '../../../store/reconciles.js';
import { readStatus, statusSchema } from '../status.js';
import { RECONCILE_SCHEDULE } from '../../../../workflows/messages.js';
import { notFound, Problem } from '../problem.js';
import { idParams, instant } from '../requests.js';
import { route, started, type RouteDeps } from '../route.js';

export function serviceRoutes({ db, client, sealer, simulation, throughTemporal }: RouteDeps) {
  /** Asks Temporal too, because the store knows nothing of a run that no worker has begun or that was terminated. */
  async function reportOf(id: string): Promise<Report & { begun: boolean }> {
    const run = await throughTemporal(() =>
      client.workflow.getHandle(id).describe().catch(ignore(WorkflowNotFoundError)),
    );
    const stored = await readReport(db, id);
    const report = { ...(stored ?? (run && notBegun(id, run.startTime)) ?? notFound('run')), begun: Boolean(stored) };
    if (report.state !== 'running' || run?.status.name === 'RUNNING') return report;
    return { ...report, state: 'failed', failures: ['The run was stopped before it finished.'] };
  }

  return [
    route({
      name: 'getStatus',
      method: 'get',
      path: '/status',
      summary: 'Whether billhook is keeping up',
      least: 'reader',
      beforeRestoreCheck: true,
      reply: statusSchema,
      handle: async () => ({ ...(await readStatus(db, sealer)), simulating: simulation !== undefined }),
    }),
    route({
      name: 'reconcile',
      method: 'post',
      path: '/reconcile',
      summary: 'Compare the store with the providers now',
      body: z.strictObject({
        since: instant.optional().describe('Compare what changed after this, whatever the cursor says'),
        full: z.boolean().optional().describe('Compare everything'),
        dryRun: z.boolean().optional().describe('Report the drift, and change nothing'),
        announce: z
          .boolean()
          .optional()
          .describe('After a restore: compare everything, then send access.changed for every account'),
      }),
      status: 202,
      reply: started,
      handle: async ({ body }) => ({
        id: await throughTemporal(() => startReconcile(client, { ...body, since: body.since?.toISOString() })),
      }),
    }),
    route({
      name: 'reimport',
      method: 'post',
      path: '/reimport',
      summary: "Import again. If the key now belongs to another site, the old site's subscriptions are dropped",
      status: 202,
      reply: started,
      async handle() {
        if ((await readInstallation(db)).keyHealth === 'missing')
          throw new Problem(503, missingKey().code, missingKey().message);
        return { id: await throughTemporal(() => startReconcile(client, { reimport: true })) };
      },
    }),
    route({
      name: 'getReconcile',
      method: 'get',
      path: '/reconcile/{id}',
      summary: "A run's progress, and the drift that it found",
      params: idParams,
      reply: reportSchema.extend({ begun: z.boolean().describe('Whether a worker has picked it up') }),
      handle: async ({ params: { id } }) => (id.startsWith(`${RECONCILE_SCHEDULE}-`) ? reportOf(id) : notFound('run')),
    }),
  ];
}

function notBegun(id: string, startedAt: Date): Report {
  const nothing = { subscriptions: 0, invoices: 0, driftCount: 0, drift: [], failures: [] };
  return { id, state: 'running', dryRun: false, startedAt: startedAt.toISOString(), finishedAt: null, ...nothing };
}
