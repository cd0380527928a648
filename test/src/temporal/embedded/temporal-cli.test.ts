import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { findTemporalCli } from '../../../../src/temporal/embedded/temporal-cli.js';

describe('findTemporalCli', () => {
  const realEnv = process.env;
  const say = () => undefined;
  let home, bin, cache;

  function program(name, source = '') {
    writeFileSync(join(bin, name), `#!${process.execPath}\n${source}`, { mode: 0o755 });
    return join(bin, name);
  }

  /** A package manager that notes its arguments, writes half of the executable, and then does `next`. */
  function micromamba(next = "fs.appendFileSync(cli, 'whole')") {
    program(
      'micromamba',
      `const fs = require('node:fs');
       const args = process.argv.slice(2);
       fs.appendFileSync(${JSON.stringify(join(home, 'calls'))}, args.join(' ') + '\\n');
       const folder = args[args.indexOf('--prefix') + 1] + '/bin';
       const cli = folder + '/temporal';
       fs.mkdirSync(folder, { recursive: true });
       fs.writeFileSync(cli, '#!/bin/sh\\necho ', { mode: 0o755 });
       ${next}`,
    );
  }

  beforeEach(() => {
    home = mkdtempSync(join(tmpdir(), 'billhook cli '));
    bin = join(home, 'bin');
    cache = join(home, 'billhook');
    mkdirSync(bin);
    process.env = { PATH: bin, XDG_CACHE_HOME: home };
    micromamba();
  });

  afterEach(() => {
    process.env = realEnv;
    rmSync(home, { recursive: true });
  });

  it('prefers TEMPORAL_CLI, as a path or a name, and then the PATH', async () => {
    const [onPath, own] = [program('temporal'), program('own-temporal')];
    assert.deepEqual(await findTemporalCli({ configured: own, say }), [own]);
    assert.deepEqual(await findTemporalCli({ configured: 'own-temporal', say }), [own]);
    assert.deepEqual(await findTemporalCli({ say }), [onPath]);
  });

  it('refuses a TEMPORAL_CLI that is missing, a folder or not executable', async () => {
    writeFileSync(join(home, 'plain'), '');
    for (const configured of [join(home, 'missing'), bin, join(home, 'plain')]) {
      await assert.rejects(findTemporalCli({ configured, say }), /TEMPORAL_CLI is .* not an executable file/);
    }
  });

  it('downloads from conda-forge alone, and only once', async () => {
    assert.deepEqual(await findTemporalCli({ say }), await findTemporalCli({ say }));
    assert.match(readFileSync(join(home, 'calls'), 'utf8'), /^.* --override-channels --channel conda-forge \S+\n$/);
  });

  it('leaves one whole executable when several download at once', async () => {
    const found = await Promise.all([1, 2, 3].map(() => findTemporalCli({ say })));
    for (const [cli] of found) assert.equal(execFileSync(cli).toString(), 'whole\n');
    assert.deepEqual(readdirSync(cache), [basename(found[0][0])]);
  });

  it('caches nothing from an interrupted download, and says what happened', async () => {
    micromamba("fs.writeSync(2, 'connection reset'); process.kill(process.pid, 'SIGKILL')");
    await assert.rejects(findTemporalCli({ say }), /Could not download.*TEMPORAL_CLI.*connection reset/s);
    assert.deepEqual(readdirSync(cache), []);
  });

  it('clears away an abandoned download, but not one in progress', async () => {
    for (const name of ['installing-old', 'installing-now']) mkdirSync(join(cache, name), { recursive: true });
    utimesSync(join(cache, 'installing-old'), 0, 0);
    const [cli] = await findTemporalCli({ say });
    assert.deepEqual(readdirSync(cache).sort(), ['installing-now', basename(cli)]);
  });
});
