import assert from 'node:assert/strict';
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { wakeEndpoints } from '../../src/delivery/wake.js';
import { textIn } from '../support/histories.js';
import { enqueue, named } from '../support/queue.js';
import { until, useSystem } from '../support/system.js';

describe('endpointQueue', () => {
  const system = useSystem();
  let receiver, workflow;
  before(async () => {
    receiver = await system.addReceiver(['*']);
    workflow = system.client.workflow.getHandle(`endpoint:${receiver.id}`);
  });
  const details = async () => (await workflow.query('__temporal_workflow_metadata')).currentDetails;
  const countOf = async (kind) => (await workflow.fetchHistory()).events.filter((event) => event[kind]).length;

  it('is signalled once for a burst of commits, and shows its queue and its last failure', async () => {
    const { backend } = system.service;
    let release;
    const hang = new Promise((resolve) => (release = resolve));
    const refusal = { status: 503, headers: { 'retry-after': '3600' } };
    receiver.answer = ({ data }) => (data.name === 'e0' ? hang.then(() => refusal) : { status: 204 });
    await Promise.all(named('e', 20).map((name) => enqueue(backend, [name]).then(() => wakeEndpoints(backend))));
    await until('the others have arrived', () => receiver.events.length === 19);

    // A notification neither waits for the request that hangs, nor signals the busy workflow.
    await system.untilProcessed([await system.rebatePay.send(rebatePayNotification('noted', {}))]);
    await until('it has arrived', () => receiver.events.length === 20);
    release();
    await until('it sleeps', async () => /1 pending.*next attempt[^]*Answered 503/.test(await details()));
    assert.equal(await countOf('workflowExecutionSignaledEventAttributes'), 1);
    assert.equal(await countOf('activityTaskScheduledEventAttributes'), 1);
    assert.ok(!textIn(await workflow.fetchHistory()).includes(new URL(receiver.url).host));
  });

  it("is woken by an operator's retry", async () => {
    receiver.answer = () => ({ status: 204 });
    await system.api.call('POST', `/endpoints/${receiver.id}/retry`);
    await until('it has arrived', () => receiver.events.length === 21);
  });

  it('is started by reconcile when a commit crashed before it could wake it', async () => {
    const lost = await system.addReceiver(['*']);
    const { backend } = system.service;
    await enqueue(backend, ['stranded'], { onlyTo: lost.id });
    await system.reconcile();
    await until('it has arrived', () => lost.events.length === 1);
  });
});
