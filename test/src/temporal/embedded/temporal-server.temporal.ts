import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { findTemporalCli } from '../../../../src/temporal/embedded/temporal-cli.js';
import { startTemporalServer } from '../../../../src/temporal/embedded/temporal-server.js';

describe('startTemporalServer', () => {
  const realEnv = process.env;
  let cli, home, server;

  before(async function () {
    this.timeout('15m');
    cli = await findTemporalCli({ configured: process.env.TEMPORAL_CLI, say: console.error });
  });

  beforeEach(() => {
    home = mkdtempSync(join(tmpdir(), 'billhook server '));
  });

  afterEach(async () => {
    process.env = realEnv;
    await server?.stop();
    rmSync(home, { recursive: true });
  });

  async function withClient(use) {
    const connection = await Connection.connect({ address: server.address });
    return use(new Client({ connection, namespace: 'billing' })).finally(() => connection.close());
  }

  /** The user's own Temporal settings, none of which would work. */
  function spoilUserSettings() {
    const folder = join(home, '.config', 'temporalio');
    mkdirSync(folder, { recursive: true });
    for (const name of ['temporal.toml', 'temporal.yaml']) writeFileSync(join(folder, name), '{ [ broken');
    process.env = { ...realEnv, HOME: home, TEMPORAL_ENV: 'production', TEMPORAL_PROFILE: 'production' };
  }

  it('keeps an accepted notification through kill -9, on the same port or another', async () => {
    const file = join(home, 'data', 'temporal.db');
    const dyingAtFirstStart = ['/bin/sh', '-c', 'echo half-made > "$0"; exit 1', file];
    await assert.rejects(startTemporalServer({ cli: dyingAtFirstStart, file }));
    spoilUserSettings();

    server = await startTemporalServer({ cli, file });
    assert.equal((await fetch(`${server.uiUrl}/api/v1/namespaces`)).status, 200);
    await withClient(async ({ connection, workflow }) => {
      const namespace = 'billing';
      await connection.workflowService.registerNamespace({
        namespace,
        workflowExecutionRetentionPeriod: { seconds: 86_400 },
      });
      await connection.operatorService.addSearchAttributes({ namespace, searchAttributes: { Plan: 2 } });
      await workflow.start('route', { workflowId: 'renewal', taskQueue: 'idle', searchAttributes: { Plan: ['pro'] } });
    });

    const { address } = server;
    for (const port of [Number(address.split(':')[1]), undefined]) {
      process.kill(server.pid, 'SIGKILL');
      await server.exited;
      server = await startTemporalServer({ cli, file, port, uiPort: false });
      if (port) assert.equal(server.address, address);
      assert.equal(server.uiUrl, undefined);
      await withClient(async ({ workflow }) => {
        await workflow.getHandle('renewal').signal('refresh');
        assert.deepEqual((await workflow.getHandle('renewal').describe()).searchAttributes.Plan, ['pro']);
      });
    }

    await server.stop();
    assert.throws(() => process.kill(server.pid, 0), { code: 'ESRCH' });
  }).timeout('5m');

  it("fails with the server's last words when it dies while starting", async () => {
    await assert.rejects(
      startTemporalServer({ cli: [...cli, '--no-such-flag'], uiPort: false }),
      /stopped while starting \(exit code 1\).*unknown/s,
    );
  });
});
