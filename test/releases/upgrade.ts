/** Today's API and activities on a released version's store, with no Temporal server. */
import { createServer } from 'node:http';
import { WorkflowNotFoundError } from '@temporalio/client';
import { MockActivityEnvironment } from '@temporalio/testing';
import { createActivities } from '../../activities/index.js';
import { watchForBacklog } from '../../src/temporal/backlog.js';
import { createApiClient } from '../../src/server/api/client.js';
import { createApi } from '../../src/server/api/server.js';
import { parseSettings } from '../../src/server/config/index.js';
import { randomSecrets } from '../../src/server/config/secrets.js';
import { createConsole } from '../../src/server/console/index.js';
import { runToEnd } from '../../src/jobs/job.js';
import { listen } from '../../src/runtime/listen.js';
import { connectProviders, isComplete } from '../../src/providers/index.js';
import { createSealer } from '../../src/runtime/seal.js';
import { openStore } from '../../src/server/backends.js';
import { startReceiver } from '../../src/dev/fake-providers/receiver.js';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { startRebatePaySimulator } from '../../src/dev/fake-providers/rebatepay/simulator.js';
import { sendWithheldDenials } from '../../src/delivery/announce.js';
import { createStops } from '../../src/runtime/stops.js';
import { createSessionStore } from '../../src/store/console-sessions.js';
import { install } from '../../src/store/installation.js';
import { createLogger, createMetrics } from '../../src/runtime/telemetry.js';
import { startedProcess } from '../support/process.js';
import { idsOf } from './ids.js';

/** Activities and the API start and signal workflows in passing. What those then do is the replay test's subject. */
const client = {
  options: { namespace: 'billhook' },
  connection: { withDeadline: (_, call) => call() },
  workflowService: { listWorkflowExecutions: async () => ({ executions: [], nextPageToken: [] }) },
  workflow: {
    start: async () => undefined,
    signalWithStart: async () => undefined,
    list: () => [],
    getHandle: (id) => ({ describe: () => Promise.reject(new WorkflowNotFoundError('Past retention', id, undefined)) }),
  },
};

/** `storeSettings` say where the dump was loaded. Opening the store runs the migrations that came after it. */
export async function upgrade({ encryptionKey, endpointSecret, recurlyIds, session }, storeSettings) {
  const log = createLogger('error');
  const stops = createStops(log);
  const closeLater = (part) => (stops.add(part.close), part);
  try {
    const simulator = closeLater(await startRecurlySimulator());
    const relay = closeLater(await relayUnderRecordedIds(simulator, recurlyIds));
    const receiver = Object.assign(closeLater(await startReceiver()), { secret: endpointSecret });
    const rebatePay = closeLater(await startRebatePaySimulator());
    rebatePay.addEndpoint(`${rebatePay.url}/not-billhook`, ['usage.recorded']);

    const settings = parseSettings({
      ...randomSecrets(),
      ...storeSettings,
      BILLHOOK_ENCRYPTION_KEY: encryptionKey,
      BILLHOOK_SUPPORT_TOKEN: session?.token,
      RECURLY_API_URL: relay.url,
      RECURLY_API_KEY: simulator.apiKey,
      REBATEPAY_API_URL: rebatePay.url,
      REBATEPAY_API_KEY: rebatePay.apiKey,
    });
    const sealer = createSealer(settings.BILLHOOK_ENCRYPTION_KEY);
    const { db } = closeLater(await openStore(settings));
    const migrated = await install(db, sealer);

    const parts = { db, client, sealer, settings, log, metrics: createMetrics(), ...startedProcess() };
    const pages = createConsole.bind(null, { ...parts, sessionStore: createSessionStore(db) });
    const server = createApi({ ...parts, pages });
    const { url } = closeLater(await listen(server, 'a port', 0, '127.0.0.1'));
    const deps = {
      db,
      client,
      sealer,
      settings,
      policy: { graceMs: null, marginMs: settings.BILLHOOK_TIMER_MARGIN },
      isComplete,
      backlog: watchForBacklog(),
    };
    const providers = await connectProviders(settings, deps);
    stops.add(async () => Object.values(providers).forEach(({ close }) => close?.()));
    const activities = createActivities({
      ...deps,
      providers,
      firstDeliveryWaitMs: settings.BILLHOOK_DELIVERY_BACKOFF,
      observeCommit: () => undefined,
    });

    const api = createApiClient(url, settings.BILLHOOK_API_TOKEN[0]);
    const info = { scheduledTimestampMs: Date.now(), startToCloseTimeoutMs: 60_000 };
    return {
      db,
      sealer,
      isComplete,
      migrated,
      simulator,
      rebatePay,
      receiver,
      url,
      api,
      get: (route) => api.call('GET', route),
      run: ({ name, args, heartbeatDetails }) =>
        new MockActivityEnvironment({ ...info, heartbeatDetails }, { logger: log }).run(activities[name], ...args),
      runJob: (job) => new MockActivityEnvironment(info, { logger: log }).run(runToEnd, { ...deps, providers }, job),
      sendWithheldDenials: () => sendWithheldDenials(deps),
      stop: stops.run,
    };
  } catch (error) {
    await stops.run();
    throw error;
  }
}

/** Plays the steps that the recorded outage hid. Each simulator makes up its own ids, so a relay swaps them. */
function relayUnderRecordedIds({ site, url }, recorded) {
  const subscriptions = ['canceled-in-outage', 'paid-in-outage'].map((account) => site.subscribe({ account }));
  site.cancel(subscriptions[0].uuid);
  const current = idsOf(site, subscriptions);
  const swap = (text, from, to) =>
    Object.keys(recorded).reduce((swapped, name) => swapped.replaceAll(from[name], to[name]), text);

  const server = createServer(async (request, response) => {
    const { authorization, accept } = request.headers;
    const answer = await fetch(url + swap(request.url, recorded, current), { headers: { authorization, accept } });
    const body = swap(await answer.text(), current, recorded);
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(body);
  });
  return listen(server, 'a port', 0, '127.0.0.1');
}
