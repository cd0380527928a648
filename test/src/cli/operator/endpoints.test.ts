import assert from 'node:assert/strict';
import { sql } from 'drizzle-orm';
import { startReceiver } from '../../../../src/dev/fake-providers/receiver.js';
import { deliveries, endpoints } from '../../../../src/store/schema.js';
import { backfill } from '../../../../src/jobs/backfill.js';
import { runToEnd } from '../../../../src/jobs/job.js';
import { useApi } from '../../../support/api.js';
import { sendDue } from '../../../support/queue.js';
import { subscribe } from '../../../support/store.js';
import { operatorOf } from '../in-process.js';

describe('changing an endpoint', () => {
  const system = useApi();
  const { succeeds, fails, json } = operatorOf(system);
  let receiver, moved, id, first;
  const accepts = async (secret) => (
    (receiver.secret = secret),
    (await system.api.call('POST', `/endpoints/${id}/test`)).ok
  );
  const waiting = (endpoint = id) => system.list('/deliveries', { endpoint, state: 'pending' });

  before(async () => {
    [receiver, moved] = await Promise.all([startReceiver(), startReceiver()]);
    ({ id, secret: first } = await json(`endpoints add ${receiver.url} --events access.changed`));
  });
  after(() => Promise.all([receiver.close(), moved.close()]));

  it('reports the answer to a test', async () => {
    receiver.secret = first;
    assert.equal((await succeeds(`endpoints test ${id}`)).stdout, 'It answered 204.\n');
    assert.deepEqual(
      receiver.events.map(({ type, data }) => [type, data]),
      [['endpoint.test', { endpoint: id }]],
    );
    receiver.secret = btoa('another');
    assert.deepEqual(await json(`endpoints test ${id}`, 1), {
      ok: false,
      status: 401,
      error: null,
      newSecretAlone: null,
    });
  });

  it('says during a rotation whether the new secret alone is accepted', async () => {
    const other = await json(`endpoints add ${receiver.url} --events account.erased`);
    const { secret } = await json(`endpoints rotate ${other.id}`);
    receiver.secret = other.secret;
    const { stdout } = await fails(`endpoints test ${other.id}`, /Give the receiver the new secret/);
    assert.equal(stdout, 'It answered 204.\nThe new secret alone is not accepted. It answered 401.\n');
    receiver.secret = secret;
    assert.match((await succeeds(`endpoints test ${other.id}`)).stdout, /The new secret alone is accepted/);
    await succeeds(`endpoints delete ${other.id}`);
  });

  it('takes --per only for a workflow, and only as account or event', async () => {
    await fails(`endpoints add ${receiver.url} --per event`, /either a URL, or --workflow/);
    await fails('endpoints add --workflow fulfil --task-queue shop --per order', /account, event/);
  });

  it('signs with every secret of the last day, unless told to drop them', async () => {
    const rotate = async (options = '') => (await json(`endpoints rotate ${id}${options}`)).secret;
    const [second, third] = [await rotate(), await rotate()];
    assert.deepEqual([await accepts(first), await accepts(second), await accepts(third)], [true, true, true]);
    const hours = (Date.parse((await json('endpoints'))[0].oldSecretUntil) - Date.now()) / 3_600_000;
    assert.equal(Math.round(hours), 24);

    const oldSecrets = sql`jsonb_set(old_secrets::jsonb, '{0,until}', '"2020-01-01T00:00:00Z"')::json`;
    await system.store.db.update(endpoints).set({ oldSecrets });
    assert.deepEqual([await accepts(first), await accepts(second)], [false, true]);
    moved.secret = await rotate(' --drop-old');
    assert.deepEqual([await accepts(second), await accepts(third), await accepts(moved.secret)], [false, false, true]);
  });

  it("keeps a paused endpoint's events waiting, with no attempt used, and takes them to its new address", async () => {
    await succeeds(`endpoints pause ${id}`);
    await subscribe(system.store, 'acme');
    await sendDue(system.store, id);
    assert.deepEqual((await waiting())[0].attempts, []);

    await fails(`endpoints delete ${id}`, /has not had: 1\./);
    await succeeds(`endpoints update ${id} --url ${moved.url}`);
    await succeeds(`endpoints resume ${id}`);
    await sendDue(system.store, id);
    assert.equal(moved.events[0].data.account, 'acme');
  });

  it('backfills every account to one endpoint alone, in the background', async () => {
    const other = await json(`endpoints add ${receiver.url} --events subscription.*`);
    await fails(`endpoints backfill ${other.id}`, /does not take access\.changed/);
    await succeeds(`endpoints update ${other.id} --events access.changed`);
    await succeeds(`endpoints pause ${other.id}`);
    await runToEnd(system.store, backfill, other.id);
    assert.deepEqual([(await waiting(other.id)).map(({ account }) => account), await waiting()], [['acme'], []]);
    assert.equal(await system.store.db.$count(deliveries, sql`background`), 1);

    await succeeds(`endpoints delete ${other.id} --discard`);
    await succeeds(`endpoints delete ${id}`);
    await fails(`endpoints pause ${id}`, /no such endpoint/);
  });
});
