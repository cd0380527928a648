import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { rebatePayNotification } from '../../../src/dev/fake-providers/rebatepay/sender.js';
import { openDump } from '../../support/dump.js';
import { allRuns, textIn } from '../../support/histories.js';
import { until, useSystem } from '../../support/system.js';
import { operatorOf } from '../cli/in-process.js';

describe('erasing an account', () => {
  const system = useSystem();
  const { succeeds, fails, json } = operatorOf(system);
  const [ann, bob] = ['ann@example.com', 'bob@example.com'];
  let receiver, subscription;

  const untilQuiet = () =>
    until('nothing is left to do', async () => {
      const { pending, erasures } = await system.status();
      return pending.notifications + pending.deliveries + erasures.unfinished === 0;
    });
  const told = (code) => receiver.events.filter(({ data }) => data.account === code).map(({ type }) => type);
  const redact = async (account_code, data_type) => {
    const body = JSON.stringify({ id: 'a1', object_type: 'account', event_type: 'redacted', account_code, data_type });
    const { workflowId } = JSON.parse((await system.recurly.send({ id: randomUUID(), body })).body);
    await system.client.workflow
      .getHandle(workflowId)
      .result()
      .catch(() => undefined);
  };

  async function assertGone(code, id) {
    await untilQuiet();
    const { sealer } = system.service.backend;
    const label = system.label(code);
    const traces = [code, id, label];
    assert.deepEqual(
      (await openDump(system.service.backend)).filter((row) => row.includes(code) || row.includes(id)),
      [],
    );
    const holders = (await allRuns(system.client)).filter((run) => {
      const text = textIn([run.workflowId, run.history]).replace(/\bv1\.[\w-]{38,}/g, sealer.open);
      // The copy of the erasure has the code's keyed digest, by which a restore finds the account again.
      return traces.some((trace) => text.includes(trace) && !(run.type === 'keepForRestore' && trace === label));
    });
    assert.deepEqual(
      holders.map(({ workflowId }) => workflowId),
      [],
    );
  }

  before(async () => {
    receiver = await system.addReceiver(['access.changed', 'account.erased', 'recurly.account.redacted']);
    subscription = await system.subscribe({ account: ann });
  });

  it('refuses while a subscription is live, here or only at Recurly', async () => {
    await fails(`erase ${ann} --yes`, /has not ended/);
    system.site.renew(subscription.uuid, { declined: true });
    system.site.failDunning(subscription.uuid);
    await system.notifyOnly('subscription.expired');

    system.site.expire((await system.subscribe({ account: bob })).uuid);
    await system.notifyOnly('subscription.expired');
    system.site.subscribe({ account: bob });
    await fails(`erase ${bob} --yes`, /Nothing was erased/);
    assert.equal((await system.access(bob)).access, true);
  });

  it('changes nothing in a dry run, or unless the answer is yes', async () => {
    assert.equal((await json(`erase ${ann} --dry-run`)).subscriptions, 1);
    await fails(`erase ${ann}`, /Pass --yes/);
    await fails(`erase ${ann}`, /Nothing was changed/, { tty: true, input: 'no\n' });
    for (const other of ['stranger', ann.toUpperCase(), subscription.uuid])
      await fails(`erase ${other} --yes`, /no such account/);
    assert.equal((await system.access(ann)).known, true);
  });

  it('finishes although its workflow is lost, and nothing that Recurly still has brings it back', async () => {
    await system.restart({}, ['api']);
    const { erasure } = await system.api.call('DELETE', `/accounts/recurly/${ann}`);
    await system.client.workflow.getHandle(`job:erase:${erasure.id}`).terminate();
    await system.restart();
    await untilQuiet();
    assert.deepEqual(told(ann).slice(-2).sort(), ['access.changed', 'account.erased']);

    system.site.takeNotifications();
    system.site.refund(subscription.uuid);
    const [late] = system.site.takeNotifications().filter(({ type }) => type === 'payment.refunded');
    await system.recurly.send(late);
    await until('it is erased in its turn', async () => (await system.status()).erasures.unfinished > 0);
    assert.equal((await system.reconcile({ full: true })).state, 'succeeded');
    assert.equal((await system.reconcile({}, '/reimport')).state, 'succeeded');
    await assertGone(ann, subscription.uuid);
    assert.equal(told(ann).filter((type) => type === 'account.erased').length, 1);
  });

  it('starts a new record for a new subscription under that code', async () => {
    const { uuid } = await system.subscribe({ account: ann });
    await system.api.call('POST', `/accounts/recurly/${ann}/refresh`);
    assert.deepEqual(
      (await system.access(ann)).subscriptions.map(({ id }) => id),
      [uuid],
    );
    assert.deepEqual(
      (await system.timeline(ann)).map(({ type }) => type),
      ['subscription.started'],
    );
  });

  it("follows Recurly's redaction of a person once it may, and not that of a payment method", async () => {
    await redact(bob, 'payment_method');
    assert.equal((await system.status()).erasures.unfinished, 0);
    await redact(bob, 'pii');
    await until('status says that it waits', async () => /bob@example/.test((await json('status', 1)).attention));

    const { uuid } = system.site.account(bob).subscriptions.at(-1);
    system.site.takeNotifications();
    system.site.expire(uuid);
    await system.notifyOnly('subscription.expired');
    await system.reconcile();
    await assertGone(bob, uuid);
    assert.equal(told(bob).filter((type) => type === 'recurly.account.redacted').length, 2);
  });

  it('lets no late payment revive a ReBate Pay subscription that had ended', async () => {
    const data = { subscriptionId: 'sub_erased', customerId: 'cus_erased' };
    const send = (type) => system.rebatePay.send(rebatePayNotification(type, data));
    await system.untilProcessed([await send('subscription.created'), await send('subscription.ended')]);
    await succeeds('erase cus_erased', { tty: true, input: 'YES\r\n' });
    await send('payment.succeeded');
    await until('it is erased in its turn', async () => (await system.status()).erasures.unfinished > 0);
    await assertGone('cus_erased', 'sub_erased');
  });

  it("leaves a new record's notifications in Temporal, where a restore would look for them", async () => {
    const send = (type, data) => system.rebatePay.send(rebatePayNotification(type, data));
    const [old, renewed] = ['sub_before', 'sub_after'].map((subscriptionId) => ({
      subscriptionId,
      customerId: 'cus_back',
    }));
    await system.untilProcessed([await send('subscription.ended', old)]);
    await system.api.call('DELETE', '/accounts/rebatepay/cus_back');
    await until('it is gone from the store', async () => !(await system.access('cus_back', 'rebatepay')).known);
    const [{ id }] = await system.untilProcessed([await send('subscription.created', renewed)]);
    await system.client.workflow.getHandle(id).result();
    await untilQuiet();
    // A late notification has the erasure go through Temporal once more.
    await send('payment.succeeded', { subscriptionId: old.subscriptionId });
    await until('it is erased in its turn', async () => (await system.status()).erasures.unfinished > 0);
    await untilQuiet();
    assert.equal((await system.client.workflow.getHandle(id).describe()).status.name, 'COMPLETED');
  });
});
