import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';

/** The project as Compose understands it, in a folder that holds only the compose file and, if given, a .env. */
function composeConfig(dotenv?: string) {
  const folder = mkdtempSync(join(tmpdir(), 'billhook-compose-'));
  try {
    copyFileSync(new URL('../../../../docker-compose.yml', import.meta.url), join(folder, 'docker-compose.yml'));
    if (dotenv) writeFileSync(join(folder, '.env'), dotenv);
    const compose = process.env.DOCKER_COMPOSE || 'docker compose';
    const env = { PATH: process.env.PATH, HOME: process.env.HOME };
    return JSON.parse(execSync(`${compose} --profile demo config --format json`, { cwd: folder, env }).toString());
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function eachService(services, describeOne) {
  return Object.entries(services)
    .flatMap(([name, service]) => describeOne(service).map((fact) => `${name} ${fact}`))
    .sort();
}

const publishedPorts = (services) =>
  eachService(services, ({ ports = [] }) => ports.map((p) => `${p.host_ip ?? '*'}:${p.published} -> ${p.target}`));

describe('docker-compose.yml', () => {
  let services;

  before(() => {
    ({ services } = composeConfig());
  });

  it("runs Temporal's server and its tools at one patch of 1.31, no older than 1.31.5", () => {
    const tags = Object.values(services).flatMap(
      ({ image = '' }) => /temporalio\/(?:server|admin-tools):(.*)/.exec(image)?.[1] ?? [],
    );
    assert.ok(tags.length > 1 && new Set(tags).size === 1, tags.join());
    assert.ok(Number(/^1\.31\.(\d+)$/.exec(tags[0])?.[1]) >= 5, tags[0]);
  });

  it('publishes only the webhook port beyond 127.0.0.1', () => {
    assert.deepEqual(publishedPorts(services), [
      'billhook *:3000 -> 3000',
      'billhook 127.0.0.1:3001 -> 3001',
      'temporal 127.0.0.1:7233 -> 7233',
      'temporal-ui 127.0.0.1:8233 -> 8080',
    ]);
  });

  it('has no default secret', () => {
    const secrets = eachService(services, ({ environment = {} }) =>
      Object.keys(environment).filter((name) => /PASSWORD|PWD|SECRET|TOKEN|KEY|AUTH/.test(name) && environment[name]),
    );
    assert.deepEqual(secrets, ['billhook DATABASE_PASSWORD_FILE', 'postgres POSTGRES_PASSWORD_FILE']);
    assert.equal(new URL(services.billhook.environment.DATABASE_URL).password, '');
  });

  it('shows each secret only to those who need it, and keeps all data on named volumes', () => {
    const mounts = eachService(services, ({ volumes = [] }) =>
      volumes.map((mount) => `${mount.read_only ? 'reads' : 'writes'} ${mount.type} ${mount.source}`),
    );
    assert.deepEqual(mounts, [
      'billhook reads volume secrets',
      'billhook writes volume data',
      'init writes volume data',
      'init writes volume secrets',
      'postgres reads volume secrets',
      'postgres writes volume postgres',
      'temporal reads volume secrets',
      'temporal-schema reads volume secrets',
    ]);
  });

  it('starts each service once what it needs is ready', () => {
    const order = eachService(services, ({ depends_on = {} }) =>
      Object.entries(depends_on).map(([name, { condition }]) => `after ${name}: ${condition}`),
    );
    assert.deepEqual(order, [
      'billhook after init: service_completed_successfully',
      'billhook after postgres: service_healthy',
      'billhook after temporal: service_healthy',
      'demo after temporal-ui: service_started',
      'demo after temporal: service_healthy',
      'postgres after init: service_completed_successfully',
      'temporal after temporal-schema: service_completed_successfully',
      'temporal-schema after postgres: service_healthy',
      'temporal-ui after temporal: service_healthy',
    ]);
  });

  it('asks each role whether it is ready', () => {
    const { healthcheck, environment } = services.billhook;
    const asked = [];
    runInNewContext(healthcheck.test.at(-1), { fetch: async (url) => ({ ok: asked.push(url) }) });
    const ports = ['PORT', 'BILLHOOK_API_PORT', 'BILLHOOK_METRICS_PORT'].map((name) => environment[name]);
    assert.deepEqual(
      asked,
      ports.map((port) => `http://127.0.0.1:${port}/readyz`),
    );
  });

  it('restarts the lasting services, and plays the demo only when asked', () => {
    const restarting = Object.keys(services).filter((name) => services[name].restart === 'unless-stopped');
    assert.deepEqual(restarting.sort(), ['billhook', 'postgres', 'temporal', 'temporal-ui']);
    assert.deepEqual(services.demo.profiles, ['demo']);
  });

  it('takes credentials from a .env written for local runs, but not its addresses', () => {
    const withDotenv = composeConfig(
      [
        "\uFEFFRECURLY_WEBHOOK_SECRET='s3cret #1'",
        'PORT=4000',
        'BILLHOOK_API_PORT=4001',
        'BILLHOOK_API_HOST=127.0.0.1',
        'BILLHOOK_DATA_DIR=.billhook',
        'DATABASE_URL=postgres://localhost/local',
        'DATABASE_URL_FILE=database-url',
        'DATABASE_PASSWORD=local',
        'TEMPORAL_API_KEY_FILE=temporal-key',
        'TEMPORAL_ADDRESS=localhost:7233',
        'TEMPORAL_API_KEY=for-temporal-cloud',
        'TEMPORAL_TLS_CLIENT_CERT_PATH=client.pem',
      ].join('\r\n'),
    ).services;

    assert.deepEqual(withDotenv.billhook.environment, {
      ...services.billhook.environment,
      RECURLY_WEBHOOK_SECRET: 's3cret #1',
    });
    assert.deepEqual(withDotenv.demo.environment, services.demo.environment);
    assert.deepEqual(publishedPorts(withDotenv).slice(0, 2), [
      'billhook *:4000 -> 3000',
      'billhook 127.0.0.1:4001 -> 3001',
    ]);
  });
});
