import assert from 'node:assert/strict';
import pMap from 'p-map';
import { until, useSystem } from '../support/system.js';

describe("an account's timer", () => {
  const system = useSystem();
  const put = (body) =>
    system.api.call('PUT', '/accounts/recurly/acme/override', { body: { actor: 'a', reason: 'r', ...body } });

  it('continues as new after many renewals of a grant, and still waits for the next end', async () => {
    await put({ access: true, plan: 'pro', forSeconds: 3600 });
    const timer = system.client.workflow.getHandle(`recurly:override:${system.label('acme')}`);
    const { runId } = await timer.describe();
    // Each renewal sends this signal.
    await until('it has continued as new', async () => {
      await pMap(Array.from({ length: 50 }), () => timer.signal('recheck'), { concurrency: 10 });
      return (await timer.describe()).runId !== runId;
    });

    assert.equal((await put({ access: false, forSeconds: 2 })).access, false);
    await timer.result();
    assert.equal((await system.timeline('acme')).at(-1).summary, 'The block ran out');
  });
});
