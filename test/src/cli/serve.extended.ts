import assert from 'node:assert/strict';
import { spawnScript } from '../../support/cli.js';
import { until, useSystem } from '../../support/system.js';

describe('billhook serve, as a worker that refuses to start', () => {
  const system = useSystem();

  it('says why, and exits with 1', async () => {
    await system.service.stop();
    const env = { ...system.env, RECURLY_API_KEY: undefined };
    const { child, output, ended } = spawnScript('src/cli/main.ts', ['serve', '--dev', '--role', 'worker'], { env });
    await until('it has exited', () => child.exitCode !== null).finally(() => child.kill('SIGKILL'));
    assert.equal((await ended).code, 1);
    assert.match(output.stderr, /every worker needs RECURLY_API_KEY/);
  });
});
