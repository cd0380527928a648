import assert from 'node:assert/strict';
import { allRuns, textIn } from '../../support/histories.js';
import { until, useSystem } from '../../support/system.js';

describe('erasing the account that an app-store subscription has left', () => {
  const system = useSystem();

  async function holdersOf(code) {
    const { open } = system.service.backend.sealer;
    const runs = await allRuns(system.client);
    return runs.filter(({ history }) =>
      textIn(history)
        .replace(/\bv1\.[\w-]{38,}/g, open)
        .includes(code),
    );
  }

  it("deletes the subscription's history, and starts its workflow again for the new account", async () => {
    const { uuid } = system.site.appStores.subscribe({ account: 'first-owner' });
    await system.notify();
    system.site.appStores.move(uuid, 'heir');
    system.site.takeNotifications();
    await system.lifecycle(uuid).signal('refresh');
    await until('it has moved', async () => (await system.access('heir')).access);
    const { runId } = await system.lifecycle(uuid).describe();
    assert.ok((await holdersOf('first-owner')).some((run) => run.runId === runId));

    await system.api.call('DELETE', '/accounts/recurly/first-owner');
    await until('it is erased', async () => (await system.status()).erasures.unfinished === 0);
    const after = await system.lifecycle(uuid).describe();
    assert.deepEqual([after.status.name, after.runId === runId], ['RUNNING', false]);
    assert.deepEqual([await holdersOf('first-owner'), (await system.access('heir')).access], [[], true]);
  });
});
