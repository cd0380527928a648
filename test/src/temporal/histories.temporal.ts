import assert from 'node:assert/strict';
import { until } from '../../../src/dev/fake-providers/until.js';
import { findHistories } from '../../../src/temporal/histories.js';
import { refreshAccount, startRouting } from '../../../src/temporal/start.js';
import { workflowIds } from '../../../workflows/messages.js';
import { freshNamespace } from '../../support/temporal.js';

describe("an erased account's histories", () => {
  const account = { provider: 'rebatepay', label: 'digest:1' };
  const [erased, other] = ['evt_1', 'evt_10'].map((id) => ({ provider: 'rebatepay', id, type: 'refund.requested' }));
  const id = workflowIds.notification(erased);
  let client, refreshing;
  const found = async (labels, ids) =>
    (await findHistories(client, 'rebatepay', labels, ids)).map(({ workflowId }) => workflowId).sort();

  before(async () => {
    ({ client } = await freshNamespace());
    for (const again of [undefined, 'signed-1'])
      for (const notification of [erased, other]) await startRouting(client, notification, again);
    refreshing = refreshAccount(client, account, 600_000).catch(() => undefined);
    await until('all are listed', async () => (await client.workflow.count()).count === 5);
  });
  after(async () => {
    await client.workflow.getHandle(workflowIds.refresh(account)).terminate();
    await refreshing;
  });

  it("include the run for a notification's repeat, though the account was not known to tag it with", async () => {
    assert.deepEqual(await found(['digest:2'], [id]), [id, `${id}:signed-1`]);
  });

  it('include a refresh that is still running', async () => {
    assert.deepEqual(await found([account.label], []), [workflowIds.refresh(account)]);
  });
});
