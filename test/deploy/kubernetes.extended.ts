/** Needs TEST_DATABASE_URL, and `kustomize` on the PATH or as the command in KUSTOMIZE. No cluster is involved. */
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { SECOND } from '../../src/billing/time.js';
import { neededBy, serveCommand } from '../../src/cli/serve.js';
import { until } from '../../src/dev/fake-providers/until.js';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { createLogger } from '../../src/runtime/telemetry.js';
import { parseSettings } from '../../src/server/config/index.js';
import { roles } from '../../src/server/config/roles.js';
import { secretNames, settingOf } from '../../src/server/config/secret-files.js';
import { randomSecrets } from '../../src/server/config/secrets.js';
import { settingsSchema } from '../../src/server/config/settings.js';
import { launch } from '../../src/server/serve.js';
import { run } from '../src/cli/in-process.js';
import { startProxy } from '../support/network.js';
import { freshDatabase } from '../support/postgres.js';
import { scratchFolder } from '../support/scratch.js';

/** Each role's own port: its setting, and the name under which billhook logs its URL. */
const OWN_PORT = {
  ingress: ['PORT', 'webhookUrl'],
  api: ['BILLHOOK_API_PORT', 'apiUrl'],
  worker: ['BILLHOOK_METRICS_PORT', 'metricsUrl'],
};

describe('deploy/kubernetes', () => {
  let objects, secrets, simulator, downTemporal;
  const ofKind = (...kinds) => objects.filter(({ kind }) => kinds.includes(kind));
  const workload = (name) => ofKind('Deployment', 'Job').find(({ metadata }) => metadata.name === `billhook-${name}`);
  const podOf = (name) => workload(name).spec.template.spec;
  const containerOf = (name) => podOf(name).containers[0];
  const everyPod = [...roles, 'migrate'];

  before(async () => {
    const rendered = execSync(`${process.env.KUSTOMIZE || 'kustomize'} build deploy/kubernetes`, { encoding: 'utf8' });
    objects = parseAllDocuments(rendered).map((document) => document.toJS());
    simulator = await startRecurlySimulator();
    downTemporal = await startProxy('127.0.0.1:0');
    downTemporal.cut();
    const ofRecurly = { RECURLY_API_KEY: simulator.apiKey, RECURLY_WEBHOOK_SECRET: 'of-the-tests' };
    secrets = { ...randomSecrets(), ...ofRecurly, DATABASE_URL: await freshDatabase() };
  });
  after(() => Promise.all([simulator?.close(), downTemporal?.close()]));

  function variablesOf(name) {
    const { envFrom, env } = containerOf(name);
    const configMap = ofKind('ConfigMap').find(({ metadata }) => metadata.name === envFrom[0].configMapRef.name);
    return { ...configMap.data, ...Object.fromEntries(env.map(({ name, value }) => [name, value])) };
  }

  /** The pod's environment, with a real file in place of each one that the pod mounts. */
  function environmentOf(name) {
    const { mountPath } = containerOf(name).volumeMounts.find((mount) => mount.name === 'secrets');
    const files = new Map();
    for (const { key, path } of podOf(name).volumes.find((volume) => volume.name === 'secrets').secret.items) {
      const file = join(scratchFolder(), path);
      writeFileSync(file, secrets[key]);
      files.set(posix.join(mountPath, path), file);
    }
    const variables = Object.entries(variablesOf(name));
    assert.deepEqual(
      [...files.keys()],
      variables.filter(([each]) => each.endsWith('_FILE')).map(([, path]) => path),
    );
    return Object.fromEntries(variables.map(([variable, value]) => [variable, files.get(value) ?? value]));
  }

  it('sets only settings that billhook has, and every secret as a file', () => {
    assert.equal(ofKind('Deployment', 'Job').length, everyPod.length);
    for (const variable of everyPod.flatMap((name) => Object.keys(variablesOf(name)))) {
      assert.ok(settingOf(variable) in settingsSchema.shape, `billhook has no ${variable}`);
      assert.ok(!secretNames.includes(variable), `${variable} is not a file`);
    }
    assert.deepEqual(ofKind('Secret'), []);
  });

  it('gives the ingress neither the database nor a token', () => {
    const mounted = podOf('ingress').volumes.flatMap(({ secret }) => secret?.items.map(({ key }) => key) ?? []);
    assert.deepEqual(mounted, ['BILLHOOK_ENCRYPTION_KEY', 'RECURLY_WEBHOOK_SECRET']);
  });

  it("runs the image's entry point as a user that is not root, with no variables from Services", () => {
    assert.match(readFileSync('Dockerfile', 'utf8'), /^ENTRYPOINT \["billhook"\]$/m);
    for (const name of everyPod) {
      const { securityContext, enableServiceLinks, containers } = podOf(name);
      assert.ok(securityContext.runAsNonRoot && securityContext.runAsUser > 0, name);
      assert.deepEqual(
        [enableServiceLinks, containers.map(({ image, command }) => command ?? image)],
        [false, ['billhook']],
      );
    }
  });

  it('leaves the worker a home folder and a /tmp that SWC accepts, and makes the other pods read-only', () => {
    const writable = everyPod.filter((name) => !containerOf(name).securityContext.readOnlyRootFilesystem);
    const covered = containerOf('worker').volumeMounts.map(({ mountPath }) => mountPath);
    assert.deepEqual([writable, covered], [['worker'], ['/secrets']]);
  });

  it('has a Job that migrates', async () => {
    const { code, stdout, stderr } = await run(containerOf('migrate').args, environmentOf('migrate'));
    assert.deepEqual([code, stdout, stderr], [0, 'Migrated.\n', '']);
  });

  for (const role of roles) {
    it(`starts the ${role} with what it needs, and probes what it serves on its own port`, async () => {
      const container = containerOf(role);
      const [command, ...args] = container.args;
      const parsed = serveCommand()
        .exitOverride()
        .action(() => undefined)
        .parse(args, { from: 'user' });
      assert.deepEqual([command, parsed.opts()], [parsed.name(), { role: [role] }]);
      const given = parseSettings(environmentOf(role), ['BILLHOOK_ENCRYPTION_KEY', ...neededBy([role], false)]);
      assert.equal(given.BILLHOOK_API_HOST, '0.0.0.0');
      assert.ok(podOf(role).terminationGracePeriodSeconds * SECOND > given.BILLHOOK_SHUTDOWN_DELAY + 30 * SECOND);

      const [portSetting, urlName] = OWN_PORT[role];
      const ports = { PORT: 0, BILLHOOK_API_PORT: 0, BILLHOOK_METRICS_PORT: 0, BILLHOOK_API_HOST: '127.0.0.1' };
      const settings = { ...given, ...ports, TEMPORAL_ADDRESS: downTemporal.address, RECURLY_API_URL: simulator.url };
      const lines = [];
      const log = createLogger('info', { write: (line) => lines.push(JSON.parse(line)) });
      const { ready, stop } = launch({ settings, roles: [role], log, webhookHost: '127.0.0.1' });
      try {
        const listening = await Promise.race([ready, until('it listens', () => lines.find((line) => line[urlName]))]);
        const statuses = [];
        for (const { httpGet } of [container.startupProbe, container.livenessProbe, container.readinessProbe]) {
          assert.equal(container.ports.find(({ name }) => name === httpGet.port).containerPort, given[portSetting]);
          statuses.push((await fetch(listening[urlName] + httpGet.path)).status);
        }
        // Temporal is down. That must get no pod restarted, and must leave the API in service.
        assert.deepEqual(statuses, [200, 200, role === 'api' ? 200 : 503]);
      } finally {
        await stop();
      }
    });
  }

  it('exposes only the webhooks beyond the cluster', () => {
    const targets = ofKind('Service').map(({ metadata, spec }) => {
      assert.equal(spec.type, undefined);
      const isSelected = (name) =>
        Object.entries(spec.selector).every(
          ([label, value]) => workload(name).spec.template.metadata.labels[label] === value,
        );
      const ports = everyPod.filter(isSelected).flatMap((name) => containerOf(name).ports);
      return [
        metadata.name,
        ports.filter(({ name }) => name === spec.ports[0].targetPort).map((port) => port.containerPort),
      ];
    });
    const { PORT, BILLHOOK_API_PORT } = parseSettings({});
    assert.deepEqual(Object.fromEntries(targets), { 'billhook-api': [BILLHOOK_API_PORT], 'billhook-ingress': [PORT] });
    const routes = ofKind('Ingress').flatMap(({ spec }) => spec.rules.flatMap(({ http }) => http.paths));
    assert.deepEqual(
      routes.map(({ path, backend }) => [path, backend.service.name]),
      [['/webhooks', 'billhook-ingress']],
    );
  });

  it('stops the old workers before it starts new ones, and replaces the other roles one at a time', () => {
    assert.deepEqual(workload('worker').spec.strategy, { type: 'Recreate' });
    for (const role of ['ingress', 'api'])
      assert.deepEqual(workload(role).spec.strategy.rollingUpdate, { maxSurge: 1, maxUnavailable: 0 });
  });
});
