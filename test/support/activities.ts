/** The real activities over a store and the simulator, called as a worker would. For those that start no workflow. */
import { MockActivityEnvironment } from '@temporalio/testing';
import { createActivities } from '../../activities/index.js';
import { parseSettings } from '../../src/server/config/index.js';
import { runToEnd } from '../../src/jobs/job.js';
import { connectProviders, definitions } from '../../src/providers/index.js';
import { useKey } from '../../src/providers/recurly/key.js';
import { sweepAppStores } from '../../src/providers/recurly/sweep/app-stores.js';
import { sweepSubscriptions } from '../../src/providers/recurly/sweep/index.js';
import { invoiceListsOf, sweepInvoices } from '../../src/providers/recurly/sweep/invoices.js';
import { chooseRange, finishSweep } from '../../src/providers/recurly/sweep/range.js';
import { resolveNotification } from '../../src/providers/resolve.js';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { updateInstallation } from '../../src/store/installation.js';
import { findNotification } from '../../src/store/notifications.js';
import { openRun } from '../../src/store/reconciles.js';
import { budget } from '../../src/store/schema.js';
import { watchForBacklog } from '../../src/temporal/backlog.js';
import { workflowIds } from '../../workflows/messages.js';
import { pass, recurlySigned, SECRET } from '../src/providers/verify/samples.js';
import { noTemporal } from './network.js';
import { freshStore } from './store.js';
import { createLogger } from '../../src/runtime/telemetry.js';

const ALLOWANCE = 1_000_000;
const logger = createLogger('silent');

export async function startActivities() {
  const store = await freshStore();
  await updateInstallation(store.db, { importedAt: null });
  await store.db.update(budget).set({ limit: ALLOWANCE });
  const simulator = await startRecurlySimulator({ allowance: ALLOWANCE });
  const settings = parseSettings({
    RECURLY_API_URL: simulator.url,
    RECURLY_API_KEY: simulator.apiKey,
    RECURLY_WEBHOOK_SECRET: SECRET,
  });
  // A test that needs its events sent works through the queue itself: see queue.ts.
  const deps = {
    ...store,
    client: noTemporal,
    settings,
    backlog: watchForBacklog(),
    wakeEndpoints: async () => undefined,
  };
  const providers = await connectProviders(settings, deps);
  const activities = createActivities({ ...deps, providers, firstDeliveryWaitMs: 1, observeCommit: () => undefined });
  const gate = definitions.recurly.gate(settings, store.sealer);

  // Scheduled long ago, so that an object which is missing has had its time to appear.
  const info = { scheduledTimestampMs: 0, startToCloseTimeoutMs: 60_000 };
  const inActivity = (work, ...args) => new MockActivityEnvironment(info, { logger }).run(work, ...args);
  const run = (name, ...args) => inActivity(activities[name], ...args);

  // The parts of Recurly's sweep, for tests that act between them.
  const key = await useKey(settings, store.db);
  const sweepDeps = { ...deps, recurly: key.api };
  const unsaved = () => undefined;
  const sweep = {
    chooseRange: (request = {}) => inActivity(chooseRange, sweepDeps, 'run', request),
    appStores: (range, resumeAt, save = unsaved) => inActivity(sweepAppStores, sweepDeps, range, resumeAt, save),
    invoices: (range) => inActivity(sweepInvoices, sweepDeps, range, invoiceListsOf(range), unsaved),
    subscriptions: (range) => inActivity(sweepSubscriptions, sweepDeps, range, range.subscriptionsSince, unsaved),
    finish: (range) => finishSweep(sweepDeps, range),
  };

  function receive({ id, body }) {
    const now = Date.now();
    const headers = { ...recurlySigned(body, now), 'recurly-notification-id': id };
    return pass(gate, body, headers, undefined, now).notification;
  }

  /** Routes what the simulator sent, `waitedMs` after the ingress took it. Returns the result and the stored row. */
  async function route(sent, waitedMs = 0) {
    const notification = receive(sent);
    const routed = await run('route', notification, waitedMs);
    const key = workflowIds.notification(notification);
    return { ...routed, key, row: () => findNotification(store.db, key) };
  }

  /** What a subscription's workflow does with a notification's signal. */
  async function fetchAndCommit(ref, key) {
    const causes = [{ key, from: 'notification', signal: 'refresh', title: 'a notification' }];
    return run('commit', ref, await run('fetchSnapshot', ref, causes), causes);
  }

  return {
    ...store,
    store,
    simulator,
    site: simulator.site,
    run,
    runJob: (job, subject) => inActivity(runToEnd, { ...deps, providers }, job, subject),
    sweep,
    route,
    /** Like `route`, but starts no erasure's job. */
    resolve: (sent) => inActivity(resolveNotification, { ...deps, providers }, receive(sent)),
    fetchAndCommit,
    /** What a refresh would commit. */
    fetchAccount: (code) => inActivity(providers.recurly.snapshotsOfAccount, code),
    async handle(sent, waitedMs = 0) {
      const routed = await route(sent, waitedMs);
      for (const ref of routed.subscriptions) await fetchAndCommit(ref, routed.key);
      return routed.row();
    },
    /** The import, up to the step that marks it finished. */
    async runImport(request = {}) {
      await openRun(store.db, 'run', false);
      const range = await sweep.chooseRange(request);
      await sweep.appStores(range);
      await sweep.invoices(range);
      await sweep.subscriptions(range);
    },
    stop() {
      providers.recurly.close();
      key.close();
      return simulator.close();
    },
  };
}

/** A new store and site for each test. */
export function useActivities() {
  let started;
  beforeEach(async () => (started = await startActivities()));
  afterEach(() => started?.stop());
  return new Proxy({}, { get: (_, name) => started[name] });
}
