import assert from 'node:assert/strict';
import { route } from '../../../activities/notifications.js';
import { until } from '../../../src/dev/fake-providers/until.js';
import { erase, eraseRows } from '../../../src/jobs/erase.js';
import { recover } from '../../../src/jobs/recover.js';
import { lookUp } from '../../../src/providers/recurly/look-up.js';
import { findErasure, finishErasure, requestErasure } from '../../../src/store/erasures.js';
import { declareRestore } from '../../../src/store/restore.js';
import { erasures } from '../../../src/store/schema.js';
import { startRouting } from '../../../src/temporal/start.js';
import { workflowIds } from '../../../workflows/messages.js';
import { freshStore, subscribe } from '../../support/store.js';
import { freshNamespace } from '../../support/temporal.js';

/** No worker runs, so the test reads the list of histories that the erasure's job would delete. */
describe('the recovery of an erasure that the backup has as done', () => {
  it("reopens the erasure for a late notification's history, unless that has been deleted", async () => {
    const code = 'ann@example.com';
    const { client } = await freshNamespace();
    const store = await freshStore();
    const { db, sealer } = store;
    const deps = { ...store, client, providers: { recurly: { lookUp: (each) => lookUp(store, each) } } };
    await subscribe(store, code, { state: 'expired' });
    const { id } = await requestErasure(store, { provider: 'recurly', code }, 'operator');
    await eraseRows(deps, id);
    await finishErasure(db, await findErasure(db, id));
    const backup = await findErasure(db, id);

    const [late, deleted] = ['late', 'deleted'].map((name) => ({
      provider: 'recurly',
      id: name,
      type: 'account.updated',
      receivedAt: new Date().toISOString(),
      account: sealer.toAccountRef('recurly', code),
      subscriptions: [],
    }));
    await startRouting(client, late);
    for (const notification of [late, deleted]) await route(deps, notification);
    const copies = 'WorkflowType = "keepForRestore"';
    await until('both copies are listed', async () => (await client.workflow.count(copies)).count === 2);

    await db.update(erasures).set(backup);
    await declareRestore(db);
    await recover.step(deps, undefined, { name: 'recover', subject: '' });
    const { state, workflows } = await findErasure(db, id);
    assert.deepEqual([state, workflows], ['clearing', [workflowIds.notification(late)]]);
  });
});

describe('an erasure', () => {
  it('is copied to Temporal in the step that removes its rows, since a backlog can hold up the next step', async () => {
    const { client } = await freshNamespace();
    const store = await freshStore();
    await subscribe(store, 'ann', { state: 'expired' });
    const { id } = await requestErasure(store, { provider: 'recurly', code: 'ann' }, 'operator');
    const providers = { recurly: { snapshotsOfAccount: async () => [] } };
    await erase.step({ ...store, client, providers }, undefined, { name: 'erase', subject: id });
    const { state, sequence } = await findErasure(store.db, id);
    const copy = await client.workflow.getHandle(`keep:erasure:${id}:${sequence}`).describe();
    assert.deepEqual([state, copy.type], ['clearing', 'keepForRestore']);
  });
});
