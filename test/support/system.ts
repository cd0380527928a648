/** The whole service in this process: a real Temporal namespace, PGlite or PostgreSQL, and the simulators over HTTP. */
import assert from 'node:assert/strict';
import { createApiClient } from '../../src/server/api/client.js';
import { path } from './path.js';
import { parseSettings } from '../../src/server/config/index.js';
import { roles } from '../../src/server/config/roles.js';
import { randomSecrets } from '../../src/server/config/secrets.js';
import { createRebatePaySender } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { startReceiver } from '../../src/dev/fake-providers/receiver.js';
import { createRecurlySender, planSends } from '../../src/dev/fake-providers/recurly/sender.js';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { until } from '../../src/dev/fake-providers/until.js';
import { createSealer } from '../../src/runtime/seal.js';
import { serve } from '../../src/server/serve.js';
import { createLogger } from '../../src/runtime/telemetry.js';
import { assertTruth, listAll } from './api.js';
import { newDataFolder } from './data-folder.js';
import { scratchFolder } from './scratch.js';
import { newNamespaceName, sharedTemporal } from './temporal.js';

export { until };
export const WEBHOOK_SECRET = 'whsec_of_the_tests';

/** A slow server makes the ingress answer 503, and a provider then sends again. */
function resending(sender) {
  const send = (notification) =>
    until('the ingress answers', () => sender.send(notification).then((answer) => answer.status !== 503 && answer));
  async function sendAll(notifications, disorder = undefined) {
    const sent = [];
    for (const notification of planSends(notifications, disorder).sends)
      sent.push({ notification, ...(await send(notification)) });
    return { sent };
  }
  return { send, sendAll };
}

/** Settings for one installation. Timers and backoff are short, and `reconcile` runs only at start and when asked. */
export async function testEnvironment(simulator, env = {}) {
  return {
    ...randomSecrets(),
    TEMPORAL_ADDRESS: env.TEMPORAL_ADDRESS ?? (await sharedTemporal()).address,
    TEMPORAL_NAMESPACE: newNamespaceName(),
    BILLHOOK_DATA_DIR: env.BILLHOOK_DATA_DIR ?? (env.DATABASE_URL ? scratchFolder() : await newDataFolder()),
    PORT: '0',
    BILLHOOK_API_PORT: '0',
    RECURLY_API_URL: simulator.url,
    RECURLY_API_KEY: simulator.apiKey,
    RECURLY_WEBHOOK_SECRET: WEBHOOK_SECRET,
    REBATEPAY_WEBHOOK_SECRET: WEBHOOK_SECRET,
    BILLHOOK_TIMER_MARGIN: '300ms',
    BILLHOOK_DELIVERY_BACKOFF: '100ms',
    BILLHOOK_RECONCILE_EVERY: '1d',
    BILLHOOK_LOG_LEVEL: 'debug',
    ...env,
  };
}

/**
 * `prepare(simulator)` runs before billhook is installed. `imported: false` returns without waiting for the import.
 * Call `stop` when done, or use `useSystem`.
 */
export async function startSystem({ env = {}, allowance = 100_000, prepare = undefined, imported = true } = {}) {
  const simulator = await startRecurlySimulator({ allowance });
  await prepare?.(simulator);
  simulator.site.takeNotifications();
  const receivers = [];

  const system = {
    simulator,
    site: simulator.site,
    env: await testEnvironment(simulator, env),
    logs: [],

    async start(changes = {}, only = roles) {
      Object.assign(system.env, changes);
      const settings = parseSettings(system.env, ['BILLHOOK_ENCRYPTION_KEY']);
      const log = createLogger(settings.BILLHOOK_LOG_LEVEL, { write: (line) => system.logs.push(line) });
      const service = await serve({ settings, roles: only, log, webhookHost: '127.0.0.1', throwaway: true });
      Object.assign(system, {
        service,
        client: service.client,
        api: createApiClient(service.apiUrl, system.env.BILLHOOK_API_TOKEN),
        recurly: resending(
          createRecurlySender({ url: `${service.webhookUrl}/webhooks/recurly`, secret: WEBHOOK_SECRET }),
        ),
        rebatePay: resending(
          createRebatePaySender({ url: `${service.webhookUrl}/webhooks/rebatepay`, secret: WEBHOOK_SECRET }),
        ),
      });
    },

    async restart(changes = {}, only = roles) {
      await system.service.stop();
      await system.start(changes, only);
    },

    async stop() {
      await system.service?.stop();
      await Promise.all([simulator, ...receivers].map((server) => server.close()));
    },

    status: () => system.api.call('GET', '/status'),
    access: (code, provider = 'recurly') => system.api.call('GET', path`/accounts/${provider}/${code}/access`),
    timeline: (code, provider = 'recurly') => system.list(path`/accounts/${provider}/${code}/timeline`),
    /** How Temporal and the logs show an account code by default. */
    label: (code) => createSealer(Buffer.from(system.env.BILLHOOK_ENCRYPTION_KEY, 'hex')).label(code),
    lifecycle: (id, provider = 'recurly') => system.client.workflow.getHandle(`${provider}:subscription:${id}`),

    list: (route, query) => listAll(system.api, route, query),

    /** The types of an account's own events, oldest first. */
    async eventTypes(account) {
      const events = await system.list('/events', { account });
      return events
        .map(({ type }) => type)
        .filter((type) => !/^(recurly|rebatepay)\./.test(type))
        .reverse();
    },

    /** Waits until each acknowledged notification is done or failed, and returns their records. */
    async untilProcessed(answers) {
      const records = [];
      for (const { status, body } of answers) {
        assert.equal(status, 200, body);
        const { workflowId } = JSON.parse(body);
        const isProcessed = async () => {
          const record = await system.api.call('GET', path`/notifications/${workflowId}`);
          return record.state !== 'pending' && record;
        };
        records.push(await until(`${workflowId} is processed`, isProcessed));
      }
      return records;
    },

    /** Sends what has happened at Recurly, and waits for it to take effect. */
    async notify(disorder = undefined) {
      return system.untilProcessed((await system.recurly.sendAll(simulator.site.takeNotifications(), disorder)).sent);
    },

    /** A subscription that billhook knows, through the one notification that it takes. */
    async subscribe(order) {
      const subscription = simulator.site.subscribe(order);
      await system.notifyOnly('subscription.created');
      return subscription;
    },

    /** Sends the notifications of one type, and loses the rest. */
    async notifyOnly(type) {
      const kept = simulator.site.takeNotifications().filter((notification) => notification.type === type);
      assert.ok(kept.length > 0, `Recurly sent no ${type}`);
      return system.untilProcessed((await system.recurly.sendAll(kept)).sent);
    },

    async reconcile(body = {}, route = '/reconcile') {
      const { id } = await system.api.call('POST', route, { body });
      return until('the reconcile has ended', async () => {
        const report = await system.api.call('GET', path`/reconcile/${id}`);
        return report.state !== 'running' && report;
      });
    },

    async addReceiver(events = ['*']) {
      const receiver = await startReceiver();
      receivers.push(receiver);
      const { id, secret } = await system.api.call('POST', '/endpoints', { body: { url: receiver.url, events } });
      return Object.assign(receiver, { id, secret });
    },

    /** Asserts that an account's answer is the simulator's. */
    async assertTrue(code) {
      assertTruth(await system.access(code), simulator.site.truth(code));
      return true;
    },

    untilTrue: (code) => until(`${code} has the simulator's answer`, () => system.assertTrue(code)),
  };

  try {
    await system.start();
    if (imported)
      await until('the first reconcile has ended', async () => (await system.status()).reconcile.lastGoodAt);
  } catch (error) {
    await system.stop();
    throw error;
  }
  return system;
}

/** One system for a `describe`. `options` may be a function. Tests keep apart by account. */
export function useSystem(options = {}) {
  let system;
  before(async () => (system = await startSystem(typeof options === 'function' ? await options() : options)));
  afterEach(() => system?.simulator.intercept(undefined));
  after(() => system?.stop());
  return new Proxy({}, { get: (_, name) => system[name] });
}
