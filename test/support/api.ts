/** The API over a store, with no Temporal: enough for reads, validation, tokens and paging. */
import assert from 'node:assert/strict';
import { createApiClient } from '../../src/server/api/client.js';
import { createApi } from '../../src/server/api/server.js';
import { parseSettings } from '../../src/server/config/index.js';
import { randomSecrets } from '../../src/server/config/secrets.js';
import { createConsole } from '../../src/server/console/index.js';
import { listen } from '../../src/runtime/listen.js';
import { createSessionStore } from '../../src/store/console-sessions.js';
import { updateInstallation } from '../../src/store/installation.js';
import { createLogger, createMetrics } from '../../src/runtime/telemetry.js';
import { noTemporal } from './network.js';
import { startedProcess } from './process.js';
import { freshStore } from './store.js';

/** Its `env`, `service.apiUrl`, `api` and `list` are a system's, so `operatorOf` takes either. The import has finished. */
export async function startApi(changes = {}, deps = {}) {
  const store = await freshStore();
  await updateInstallation(store.db, { importedAt: new Date(), keyHealth: 'ok' });
  return serveApi(store, { ...randomSecrets(), ...changes }, deps);
}

/** Another API process on a store that exists. */
export async function serveApi(store, env, deps = {}) {
  const settings = parseSettings(env);
  const parts = { settings, client: noTemporal, metrics: createMetrics(), log: createLogger('silent'), ...deps };
  const running = startedProcess();
  const server = createApi({
    ...running,
    ...store,
    ...parts,
    uiUrl: settings.TEMPORAL_UI_URL,
    pages: (routes) => createConsole({ ...store, ...parts, sessionStore: createSessionStore(store.db) }, routes),
  });
  const { url, close } = await listen(server, 'a port', 0, '127.0.0.1');
  const api = createApiClient(url, env.BILLHOOK_API_TOKEN);
  return {
    ...running,
    store,
    env,
    service: { apiUrl: url },
    api,
    list: (route, query) => listAll(api, route, query),
    stop: close,
  };
}

/** One API for a `describe`. */
export function useApi(env = {}) {
  let started;
  before(async () => (started = await startApi(env)));
  after(() => started?.stop());
  return new Proxy({}, { get: (_, name) => started[name] });
}

export async function listAll(api, route, query = {}) {
  const items = [];
  for await (const item of api.each('GET', route, { query })) items.push(item);
  return items;
}

/** Asserts that an access answer agrees with the simulator's `site.truth`. */
export function assertTruth({ access, plans, subscriptions }, truth) {
  const brief = subscriptions.map(({ id, status, access, plan, quantity }) => ({ id, status, access, plan, quantity }));
  assert.deepEqual({ access, plans, subscriptions: brief.sort((a, b) => (a.id < b.id ? -1 : 1)) }, truth);
}

/** A request as it is written, for what the client would not send or would not show. */
export async function request({ service, env }, method, route, { token = env.BILLHOOK_API_TOKEN, body } = {}) {
  const response = await fetch(service.apiUrl + route, { method, body, headers: { authorization: `Bearer ${token}` } });
  const [type, text] = [response.headers.get('content-type'), await response.text()];
  return { status: response.status, type, body: /json/.test(type) ? JSON.parse(text) : text };
}

/** Every operation in the OpenAPI document, which needs no token. */
export async function operationsOf(system) {
  const { paths } = (await request(system, 'GET', '/openapi.json', { token: '' })).body;
  return Object.entries(paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ template, method: method.toUpperCase(), ...operation })),
  );
}
