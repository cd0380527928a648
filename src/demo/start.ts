/** The real service, with simulators for providers. Of the user's settings, it takes only Temporal's. */
import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RECONCILE_SCHEDULE } from '../../workflows/messages.js';
import { createApiClient, type ApiClient } from '../api/client.js';
import { parseSettings, type Environment, type Settings } from '../config/index.js';
import { randomSecrets } from '../config/secrets.js';
import { roles } from '../config/roles.js';
import { findTemporalCli } from '../embedded/temporal-cli.js';
import { serve, type Service } from '../service/serve.js';
import { createStops } from '../stops.js';
import { createLogger } from '../telemetry.js';
import { connectTemporal } from '../temporal/connect.js';
import { retentionDays } from '../temporal/namespace.js';
import { readSchedule } from '../temporal/schedule.js';
import { createRebatePaySender, type RebatePaySender } from '../simulator/rebatepay/sender.js';
import { startReceiver, type Receiver } from '../simulator/receiver.js';
import { createRecurlySender, type RecurlySender } from '../simulator/recurly/sender.js';
import { startRecurlySimulator } from '../simulator/recurly/simulator.js';
import type { Site } from '../simulator/recurly/site.js';
import { targetOf } from '../config/temporal.js';

export const NAMESPACE = 'billhook-demo';

export interface Demo {
  service: Service;
  api: ApiClient;
  token: string;
  site: Site;
  recurly: RecurlySender;
  rebatePay: RebatePaySender;
  receiver: Receiver;
  stop: () => Promise<void>;
}

export async function startDemo(environment: Environment): Promise<Demo> {
  const log = createLogger('error');
  const stops = createStops(log);
  try {
    const folder = await mkdtemp(join(tmpdir(), 'billhook-demo-'));
    stops.add(() => rm(folder, { recursive: true, force: true }));
    const simulator = await startRecurlySimulator();
    stops.add(simulator.close);
    const receiver = await startReceiver();
    stops.add(receiver.close);

    const secret = randomBytes(32).toString('hex');
    const settings = parseSettings(
      {
        ...Object.fromEntries(Object.entries(environment).filter(([name]) => name.startsWith('TEMPORAL_'))),
        ...randomSecrets(),
        TEMPORAL_NAMESPACE: NAMESPACE,
        BILLHOOK_DATA_DIR: folder,
        BILLHOOK_PLAIN_ACCOUNT_CODES: 'true',
        PORT: '0',
        BILLHOOK_API_PORT: '0',
        RECURLY_API_URL: simulator.url,
        RECURLY_API_KEY: simulator.apiKey,
        RECURLY_WEBHOOK_SECRET: secret,
        REBATEPAY_WEBHOOK_SECRET: secret,
      },
      ['BILLHOOK_ENCRYPTION_KEY', 'BILLHOOK_API_TOKEN'],
    );
    // Fetched here, where its progress can be shown.
    if (settings.TEMPORAL_ADDRESS) await clearEarlierDemo(settings, settings.TEMPORAL_ADDRESS);
    else await findTemporalCli({ configured: settings.TEMPORAL_CLI, say: console.log });

    const service = await serve({ settings, roles, log, webhookHost: '127.0.0.1' });
    stops.add(service.stop);

    const token = settings.BILLHOOK_API_TOKEN;
    const api = createApiClient(String(service.apiUrl), token);
    const endpoint = { url: receiver.url, events: ['access.changed', 'subscription.*'] };
    receiver.secret = (await api.call('POST', '/endpoints', { body: endpoint })).secret;

    const webhooks = `${String(service.webhookUrl)}/webhooks`;
    const recurly = createRecurlySender({ url: `${webhooks}/recurly`, secret });
    const rebatePay = createRebatePaySender({ url: `${webhooks}/rebatepay`, secret });
    return { service, api, token, site: simulator.site, recurly, rebatePay, receiver, stop: stops.run };
  } catch (error) {
    await stops.run();
    throw error;
  }
}

/** An earlier demo's store and simulator are gone, so its workflows have nothing to go on with. */
async function clearEarlierDemo(settings: Settings, address: string): Promise<void> {
  const { client, close } = await connectTemporal(targetOf(settings, address), NAMESPACE);
  try {
    if ((await retentionDays(client)) === undefined) return;
    if (await readSchedule(client)) await client.schedule.getHandle(RECONCILE_SCHEDULE).delete();
    for await (const { workflowId } of client.workflow.list({ query: 'ExecutionStatus = "Running"' })) {
      // The list lags, so some have ended by now.
      await client.workflow
        .getHandle(workflowId)
        .terminate('A new demo has begun')
        .catch(() => undefined);
    }
  } finally {
    await close();
  }
}
