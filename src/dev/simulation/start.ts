/** The real service, against a simulated Recurly. A simulation never uses the user's store, key or Recurly site. */
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import pMap from 'p-map';
import type { Simulation } from '../../server/api/simulation.js';
import { SECOND } from '../../billing/time.js';
import { overlay, parseSettings, readEnvFile, settingsMatching } from '../../server/config/index.js';
import type { Environment, SettingsWith } from '../../server/config/index.js';
import { roles } from '../../server/config/roles.js';
import { addMissingTokens, secretsPath, writeSecrets } from '../../server/config/secrets.js';
import { serve, type Service } from '../../server/serve.js';
import type { WebhookResponse } from '../fake-providers/post.js';
import { createRecurlySender, planSends, type Mischief } from '../fake-providers/recurly/sender.js';
import { startRecurlySimulator } from '../fake-providers/recurly/simulator.js';
import type { Site } from '../fake-providers/recurly/site.js';
import { until } from '../fake-providers/until.js';
import { createStops } from '../../runtime/stops.js';
import { readInstallation } from '../../store/installation.js';
import type { Logger } from '../../runtime/telemetry.js';
import { createSimulation, type Running } from './play.js';

export interface SimulationOptions {
  /** Holds the simulation's store, secrets and Temporal data. */
  folder: string;
  /** The user's environment. Only the names that match `USER_SETTINGS` are used. */
  environment: Environment;
  /** Settings for a running Temporal to use in place of the embedded one. Nothing else may use its namespace. */
  temporal?: Environment;
  log: Logger;
  mischief?: Mischief;
  onResponse?: (response: WebhookResponse) => void;
}

export interface SimulatedService extends Service {
  backend: Running['backend'];
  simulation: Simulation;
  site: Site;
  settings: SettingsWith<'BILLHOOK_API_TOKEN'>;
  /** The secret of both providers' webhooks. */
  webhookSecret: string;
}

/** None of these settings points at real data. The tokens let the user's commands and application call the API. */
const USER_SETTINGS =
  /^(BILLHOOK_(API_(HOST|PORT|TOKEN)|(SUPPORT|READ|APP)_TOKEN|GRACE|DELIVERY_BACKOFF)|TEMPORAL_CLI)$/;

/** A renewal is four notifications. Sent together, they do not wait for each other's answers. */
const SENT_AT_ONCE = 4;

export async function startSimulation(options: SimulationOptions): Promise<SimulatedService> {
  const { folder, environment, temporal, log, mischief, onResponse } = options;
  // Optimising PGlite's WebAssembly takes V8 seconds of CPU, which a simulation's few queries never repay.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  const stops = createStops(log);
  try {
    const clock = { aheadMs: 0, playedTo: Date.now() };
    // The site's id is fixed, because the store from the last start follows that id.
    const { site, ...recurly } = await startRecurlySimulator({ allowance: 1_000_000, siteId: 'simulation', clock });
    stops.add(recurly.close);
    site.setDunning({ days: 21, retryEveryDays: 7 });

    writeSecrets(folder);
    addMissingTokens(folder);
    const webhookSecret = randomBytes(32).toString('hex');
    const settings = parseSettings(
      {
        ...overlay(readEnvFile(secretsPath(folder)), settingsMatching(USER_SETTINGS, environment)),
        TEMPORAL_NAMESPACE: 'billhook-simulation',
        ...temporal,
        BILLHOOK_DATA_DIR: folder,
        BILLHOOK_PLAIN_ACCOUNT_CODES: 'true',
        PORT: '0',
        RECURLY_API_URL: recurly.url,
        RECURLY_API_KEY: recurly.apiKey,
        RECURLY_WEBHOOK_SECRET: webhookSecret,
        REBATEPAY_WEBHOOK_SECRET: webhookSecret,
      },
      ['BILLHOOK_ENCRYPTION_KEY', 'BILLHOOK_API_TOKEN'],
    );

    let begin: (running: Running) => void = () => undefined;
    const simulation = createSimulation(site, clock, new Promise((resolve) => (begin = resolve)));
    // The site is new and empty, so the last start's customers are removed from the store before any step is taken.
    const cleared = simulation.reset();
    const service = await serve({ settings, roles, log, webhookHost: '127.0.0.1', simulation, throwaway: true });
    stops.add(service.stop);

    const { backend } = service;
    assert(backend, 'A simulation runs every role.');
    await until('the import has finished', async () => (await readInstallation(backend.db)).importedAt);
    const sender = createRecurlySender({
      url: `${String(service.webhookUrl)}/webhooks/recurly`,
      secret: webhookSecret,
    });
    begin({
      backend,
      async send(notifications) {
        const responses = await pMap(
          planSends(notifications, mischief).sends,
          (each) => untilAccepted(() => sender.send(each)),
          { concurrency: SENT_AT_ONCE },
        );
        for (const response of responses) onResponse?.(response);
        return responses;
      },
    });
    await cleared;

    // Billing time also passes in real time. A stop waits its turn behind whatever is being played.
    stops.add(simulation.keepTime);
    stops.repeat(SECOND, simulation.keepTime);
    return { ...service, backend, simulation, site, settings, webhookSecret, stop: stops.run };
  } catch (error) {
    await stops.run();
    throw error;
  }
}

/** Sends again until the ingress accepts, as a provider does. A busy machine can cause a 503. */
export function untilAccepted(send: () => Promise<WebhookResponse>): Promise<WebhookResponse> {
  return until('the ingress accepts it', async () => {
    const response = await send();
    if (response.status !== 200) throw new Error(response.body);
    return response;
  });
}
