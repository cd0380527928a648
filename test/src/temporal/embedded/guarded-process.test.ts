import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { spawnGuarded } from '../../../../src/temporal/embedded/guarded-process.js';

describe('spawnGuarded', () => {
  /** A parent in a process group of its own, as in a terminal. Its child, behind a wrapper script, echoes on `line`. */
  async function family() {
    const listener = createServer().listen(0, '127.0.0.1');
    await once(listener, 'listening');
    const echo = `const line = net.connect(${listener.address().port}, '127.0.0.1'); line.pipe(line)`;
    const command = ['/bin/sh', '-c', '"$@"; exit', 'wrapper', process.execPath, '--eval', echo];
    const source = `
      import { spawnGuarded } from ${JSON.stringify(new URL('../../../../src/temporal/embedded/guarded-process.ts', import.meta.url))};
      process.on('SIGINT', () => console.log('draining'));
      await spawnGuarded(${JSON.stringify(command)}, {});`;
    const parent = spawn(process.execPath, ['--import=tsx', '--input-type=module', '--eval', source], {
      detached: true,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [line] = await once(listener, 'connection');
    listener.close();
    return { parent, line };
  }

  it('spares the child on Ctrl-C, and ends it when the parent is killed with SIGKILL', async () => {
    const { parent, line } = await family();
    const hungUp = once(line, 'close');
    try {
      process.kill(-parent.pid, 'SIGINT');
      await once(parent.stdout, 'data');
      line.write('alive');
      assert.equal(String(await Promise.race([once(line, 'data'), hungUp])), 'alive');
    } finally {
      process.kill(-parent.pid, 'SIGKILL');
    }
    await hungUp;
  });

  it('names a program that cannot be run', async () => {
    await assert.rejects(spawnGuarded(['/no/such/temporal'], {}), /Could not run \/no\/such\/temporal.*ENOENT/);
  });
});
