/** The baseline's ingress process: verify, and start a workflow under the event's id. */
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import Router from '@koa/router';
import { Client, Connection, WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import Koa from 'koa';
import { parseSettings } from '../../src/server/config/index.js';
import { NOTIFICATION_ID_HEADER, recurlyScheme } from '../../src/providers/recurly/webhook/scheme.js';
import { verifySignature } from '../../src/providers/verify/signature.js';
import { TASK_QUEUE, workflowIds } from '../../workflows/messages.js';
import { serveOnLoopback } from '../script.js';
import type { Notification } from './activities.js';

interface Body {
  id: string;
  uuid?: string;
  object_type: string;
  event_type: string;
}

const settings = parseSettings(process.env, ['TEMPORAL_ADDRESS']);
const connection = await Connection.connect({ address: settings.TEMPORAL_ADDRESS });
const client = new Client({ connection, namespace: settings.TEMPORAL_NAMESPACE });

const router = new Router().post('/webhooks/recurly', async (context) => {
  const body = await buffer(context.req);
  verifySignature(recurlyScheme(settings), { header: (name) => context.get(name), receivedAt: Date.now() }, body);
  const { id, uuid, object_type: type, event_type: event } = JSON.parse(body.toString()) as Body;
  const notification: Notification = {
    id: context.get(NOTIFICATION_ID_HEADER),
    type: `${type}.${event}`,
    object: { type, id, uuid },
  };

  try {
    await client.workflow.start('routeNotification', {
      workflowId: workflowIds.notification({ provider: 'recurly', id: notification.id }),
      taskQueue: TASK_QUEUE,
      args: [notification],
      workflowIdReusePolicy: 'ALLOW_DUPLICATE_FAILED_ONLY',
    });
    context.status = 200;
  } catch (error) {
    context.status = error instanceof WorkflowExecutionAlreadyStartedError ? 200 : 503;
  }
});

const handle = new Koa().use(router.routes()).callback();
await serveOnLoopback(createServer((request, response) => void handle(request, response)));
