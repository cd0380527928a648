import assert from 'node:assert/strict';
import Router from '@koa/router';
import Koa from 'koa';
import { serveSimulator } from '../../../src/dev/fake-providers/serve.js';
import { until } from '../../../src/dev/fake-providers/until.js';
import { addProbes } from '../../../src/runtime/probes.js';
import { startedProcess } from '../../support/process.js';

describe('the probes', () => {
  let running, server, check, requests;
  const ask = async (path) => {
    const response = await fetch(server.url + path);
    return [response.status, await response.json()];
  };
  beforeEach(async () => {
    [running, check, requests] = [startedProcess(), async () => undefined, 0];
    const router = new Router();
    addProbes(router, running, () => check());
    server = await serveSimulator(new Koa().use((_, next) => (requests++, next())).use(router.routes()));
  });
  afterEach(() => server.close());

  it('give no reason for not being ready', async () => {
    check = () => Promise.reject(new Error('db.internal refuses the password'));
    assert.deepEqual(await ask('/readyz'), [503, { status: 'not ready' }]);
  });

  it('say that a stopping process is alive, and not ready', async () => {
    assert.deepEqual(await ask('/readyz'), [200, { status: 'ready' }]);
    running.stops.announce();
    assert.deepEqual([(await ask('/healthz'))[0], (await ask('/readyz'))[0]], [200, 503]);
  });

  it('check once for all who ask at once, and anew for the next', async () => {
    const checks = [];
    check = () => new Promise((resolve) => checks.push(resolve));
    const answers = Promise.all([ask('/readyz'), ask('/readyz')]);
    await until('both have asked', () => requests === 2);
    assert.equal(checks.length, 1);
    checks[0]();
    await answers;
    check = () => Promise.reject(new Error('down'));
    assert.equal((await ask('/readyz'))[0], 503);
  });
});
