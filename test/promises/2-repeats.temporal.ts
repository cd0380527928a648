import assert from 'node:assert/strict';
import { signRecurly } from '../../src/dev/fake-providers/recurly/sender.js';
import { allRuns, untilIdle } from '../support/histories.js';
import { holdNext, readsSubscription } from '../support/simulator.js';
import { until, useSystem, WEBHOOK_SECRET } from '../support/system.js';

describe('promise 2: a webhook that arrives twice is handled once, and no change is missed because of it', () => {
  const system = useSystem();
  const take = (type) => system.site.takeNotifications().find((notification) => notification.type === type);
  const outcomeOf = ({ body }) => JSON.parse(body).status;
  const forwarded = async (account, type) =>
    (await system.list('/events', { account, type: `recurly.${type}` })).length;

  const sendWithoutEventId = (body) => sendAs('', body, Date.now());

  async function sendAs(eventId, body, signedAt) {
    const headers = {
      'recurly-signature': signRecurly(WEBHOOK_SECRET, body, signedAt),
      'recurly-notification-id': eventId,
    };
    const response = await fetch(`${system.service.webhookUrl}/webhooks/recurly`, { method: 'POST', headers, body });
    return { status: response.status, body: await response.text() };
  }

  it('starts one workflow for ten copies at once, and none for a copy after it has finished', async () => {
    system.site.subscribe({ account: 'ten' });
    const notification = take('subscription.created');
    const answers = await Promise.all(Array.from({ length: 10 }, () => system.recurly.send(notification)));
    assert.deepEqual(answers.map(outcomeOf).sort(), ['accepted', ...Array(9).fill('duplicate')]);

    const { workflowId } = JSON.parse(answers[0].body);
    await system.client.workflow.getHandle(workflowId).result();
    assert.equal(outcomeOf(await system.recurly.send(notification)), 'duplicate');
    await until('its one run is listed', async () => (await allRuns(system.client, workflowId)).length === 1);
  });

  it('forwards one signed request once under any ids, or none, and fetches for each', async () => {
    const { uuid } = system.site.subscribe({ account: 'replayed' });
    const [{ body }, at] = [take('subscription.created'), Date.now()];
    await system.untilProcessed(await Promise.all(['a', 'b', 'c', ''].map((id) => sendAs(id, body, at))));
    system.site.cancel(uuid);
    await system.untilProcessed([await sendAs('d', body, at)]);
    await system.assertTrue('replayed');
    assert.equal(await forwarded('replayed', 'subscription.created'), 1);

    await system.untilProcessed([await sendAs('e', body, at + 1)]);
    assert.equal(await forwarded('replayed', 'subscription.created'), 2);
  });

  it("does not forward Recurly's own retry when that comes again under another id", async () => {
    system.site.subscribe({ account: 'retried' });
    const [{ body }, at] = [take('subscription.created'), Date.now()];
    const [{ id }] = await system.untilProcessed([await sendAs('a', body, at)]);
    assert.equal(outcomeOf(await sendAs('a', body, at + 1)), 'duplicate');
    await system.client.workflow.getHandle(`${id}:signed-${at + 1}`).result();
    await system.untilProcessed([await sendAs('b', body, at + 1)]);
    assert.equal(await forwarded('retried', 'subscription.created'), 1);
  });

  it('counts two notifications whose bodies have the same id', async () => {
    const { uuid } = system.site.subscribe({ account: 'same-id' });
    const created = take('subscription.created');
    await system.untilProcessed([await system.recurly.send(created)]);
    system.site.cancel(uuid);
    const canceled = take('subscription.canceled');
    assert.equal(JSON.parse(canceled.body).id, JSON.parse(created.body).id);
    await system.untilProcessed([await system.recurly.send(canceled)]);
    assert.equal((await system.access('same-id')).subscriptions[0].status, 'canceled');
  });

  it('is not harmed by a repeat once its workflow has been deleted', async () => {
    const { uuid } = system.site.subscribe({ account: 'forgotten' });
    const notification = take('subscription.created');
    const [{ id: workflowId }] = await system.untilProcessed([await system.recurly.send(notification)]);
    await system.client.workflow.getHandle(workflowId).result();
    const timeline = await system.timeline('forgotten');

    await system.client.workflowService.deleteWorkflowExecution({
      namespace: system.env.TEMPORAL_NAMESPACE,
      workflowExecution: { workflowId },
    });
    const signedAt = Date.now();
    await until(
      'Temporal takes it for new',
      async () => outcomeOf(await sendAs(notification.id, notification.body, signedAt)) === 'accepted',
    );
    await system.client.workflow.getHandle(workflowId).result();
    await untilIdle(system.lifecycle(uuid));

    assert.equal(await forwarded('forgotten', 'subscription.created'), 1);
    assert.deepEqual(await system.eventTypes('forgotten'), ['subscription.started', 'access.changed']);
    assert.deepEqual(await system.timeline('forgotten'), timeline);
  });

  it('fetches for a byte-identical body with no event id, even during the fetch for the first', async () => {
    const subscription = await system.subscribe({ account: 'twin' });
    const body = JSON.stringify({
      updated_subscription_notification: {
        account: { account_code: 'twin' },
        subscription: { uuid: subscription.uuid },
      },
    });
    system.site.change(subscription.uuid, { quantity: 2 });
    const { held, release } = holdNext(system.simulator, readsSubscription(subscription));
    assert.equal(outcomeOf(await sendWithoutEventId(body)), 'accepted');
    await held();

    system.site.change(subscription.uuid, { quantity: 3 });
    assert.equal(outcomeOf(await sendWithoutEventId(body)), 'duplicate');
    release();
    await system.untilTrue('twin');
    assert.equal(await forwarded('twin', 'subscription.updated'), 1);
  });
});
