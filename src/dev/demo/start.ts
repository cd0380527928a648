/** A simulation in a temporary folder, with an example application. The only user settings used are Temporal's. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createActivities } from '../../../examples/workflows/activities.js';
import { RECONCILE_SCHEDULE } from '../../../workflows/messages.js';
import { createApiClient, type ApiClient } from '../../server/api/client.js';
import { parseSettings, settingsMatching, targetOf, type Environment } from '../../server/config/index.js';
import { findTemporalCli } from '../../temporal/embedded/temporal-cli.js';
import { startSimulation, type SimulatedService } from '../simulation/start.js';
import { createRandom } from '../fake-providers/random.js';
import { startReceiver, type Receiver } from '../fake-providers/receiver.js';
import type { WebhookResponse } from '../fake-providers/post.js';
import { createStops } from '../../runtime/stops.js';
import { createLogger } from '../../runtime/telemetry.js';
import { connectTemporal, type TemporalTarget } from '../../temporal/connect.js';
import { retentionDays, setUpNamespace } from '../../temporal/namespace.js';
import { readSchedule } from '../../temporal/schedule.js';
import { terminate } from '../../temporal/start.js';
import { clientFor } from '../../temporal/user-workflows.js';
import { bundleExample, startExampleWorker, TASK_QUEUE } from './example-worker.js';

export const NAMESPACE = 'billhook-demo';
export const APP_NAMESPACE = 'billhook-demo-app';
export const DISORDER = { random: createRandom(7), repeat: 0.4, shuffle: true };

export interface Demo {
  service: SimulatedService;
  api: ApiClient;
  /** The ingress's responses and the example workflow's reminders. The demo empties both lists as it reports them. */
  responses: WebhookResponse[];
  reminders: string[];
  receiver: Receiver;
  stop: () => Promise<void>;
}

export async function startDemo(environment: Environment): Promise<Demo> {
  const log = createLogger('error');
  const stops = createStops(log);
  try {
    const folder = await mkdtemp(join(tmpdir(), 'billhook-demo-'));
    stops.add(() => rm(folder, { recursive: true, force: true }));
    const receiver = await startReceiver();
    stops.add(receiver.close);

    const temporal = { ...settingsMatching(/^TEMPORAL_/, environment), TEMPORAL_NAMESPACE: NAMESPACE };
    const settings = parseSettings(temporal);
    const target = settings.TEMPORAL_ADDRESS ? targetOf(settings, settings.TEMPORAL_ADDRESS) : undefined;
    // Temporal's CLI is fetched here rather than by the service, so that the download's progress can be shown.
    if (target) await clearEarlierDemo(target);
    else await findTemporalCli({ configured: settings.TEMPORAL_CLI, say: console.log });

    const [responses, reminders]: [WebhookResponse[], string[]] = [[], []];
    const service = await startSimulation({
      ...{ folder, temporal, log, environment: { BILLHOOK_API_PORT: '0' } },
      mischief: DISORDER,
      onResponse: (response) => responses.push(response),
    });
    stops.add(service.stop);

    const api = createApiClient(String(service.apiUrl), service.settings.BILLHOOK_API_TOKEN[0]);
    await setUpNamespace(clientFor(service.client, APP_NAMESPACE));
    const activities = createActivities(
      (line) => reminders.push(line),
      (provider, code) => api.call('GET', '/accounts/{provider}/{code}/access', { params: { provider, code } }),
    );
    stops.add(
      await startExampleWorker(
        target ?? { address: service.temporalAddress },
        APP_NAMESPACE,
        activities,
        await bundleExample(),
      ),
    );

    const endpoint = { url: receiver.url, events: ['access.changed', 'subscription.*'] };
    receiver.secret = String((await api.call('POST', '/endpoints', { body: endpoint })).secret);
    const workflow = { type: 'dunning', taskQueue: TASK_QUEUE, namespace: APP_NAMESPACE };
    await api.call('POST', '/endpoints', { body: { workflow, events: ['subscription.past_due'] } });
    return { service, api, responses, reminders, receiver, stop: stops.run };
  } catch (error) {
    await stops.run();
    throw error;
  }
}

/** Ends an earlier demo's workflows, which cannot go on because their store and simulator are gone. */
async function clearEarlierDemo(target: TemporalTarget): Promise<void> {
  const { client, close } = await connectTemporal(target, NAMESPACE);
  try {
    if (await readSchedule(client)) await client.schedule.getHandle(RECONCILE_SCHEDULE).delete();
    for (const each of [client, clientFor(client, APP_NAMESPACE)]) {
      if ((await retentionDays(each)) === undefined) continue;
      for await (const { workflowId } of each.workflow.list({ query: 'ExecutionStatus = "Running"' }))
        await terminate(each, workflowId, 'A new demo has begun');
    }
  } finally {
    await close();
  }
}
