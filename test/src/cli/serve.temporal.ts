import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { retentionDays } from '../../../src/temporal/namespace.js';
import { connectTemporal } from '../../../src/temporal/connect.js';
import { billhook, spawnServe } from '../../support/cli.js';
import { scratchFolder } from '../../support/scratch.js';

const isListening = (address) =>
  new Promise((resolve) => {
    const socket = connect(Number(address.split(':').at(-1)), '127.0.0.1');
    socket.on('connect', () => resolve(Boolean(socket.destroy()))).on('error', () => resolve(false));
  });

describe('billhook serve', () => {
  it('with --dev, sets everything up, keeps a second process out of its store, and stops leaving nothing running', async () => {
    const options = { cwd: scratchFolder(), env: { PORT: '0', BILLHOOK_API_PORT: '0' } };
    const first = await spawnServe(['--dev'], options);
    try {
      assert.equal((await fetch(`${first.webhookUrl}/readyz`)).status, 200);
      const { client, close } = await connectTemporal({ address: first.temporalAddress }, 'billhook');
      assert.equal(await retentionDays(client).finally(close), 30);

      const second = await billhook(['serve', '--dev'], options);
      assert.equal(second.code, 1);
      assert.match(second.stderr, new RegExp(`is open in process ${first.child.pid}`));

      const path = join(options.cwd, '.billhook', 'secrets.env');
      const secrets = readFileSync(path, 'utf8');
      assert.match((await billhook(['init'], options)).stdout, /^Kept/);
      assert.deepEqual([readFileSync(path, 'utf8'), statSync(path).mode & 0o777], [secrets, 0o600]);
    } finally {
      first.child.kill('SIGTERM');
    }
    const { code, stdout, stderr } = await first.ended;
    assert.deepEqual([code, stderr, await isListening(first.temporalAddress)], [0, '', false]);
    assert.equal(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
        .at(-1).msg,
      'billhook has stopped',
    );
  });
});
