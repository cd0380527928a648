/** The outage at Recurly in which a release is recorded, so that the recording has work under way. */
import { until } from '../support/system.js';
import { idsOf } from './ids.js';

/** One account pays and another cancels, and Recurly will tell of neither. The test plays the same two steps. */
export async function playOutage(system) {
  const { site, simulator, api, client } = system;
  const canceling = await system.subscribe({ account: 'canceled-in-outage' });
  const paused = (await system.list('/endpoints')).filter((endpoint) => endpoint.paused).map(({ id }) => id);
  await until("one delivery is left, beside the paused endpoints'", async () => {
    const pending = await system.list('/deliveries', { state: 'pending' });
    return pending.filter(({ endpoint }) => !paused.includes(endpoint)).length === 1;
  });

  const never = new Promise(() => undefined);
  simulator.intercept(({ query }) => (query.state === 'failed' ? { hold: never } : undefined));
  const { id: reconcile } = await api.call('POST', '/reconcile', { body: { full: true } });
  await until('the sweep is held', () => simulator.requests.at(-1).query.state === 'failed');
  simulator.intercept(({ query }) => (query.state ? { hold: never } : { status: 503 }));

  site.cancel(canceling.uuid);
  const paying = site.subscribe({ account: 'paid-in-outage' });
  const sent = site.takeNotifications();
  const send = async (type) =>
    JSON.parse((await system.recurly.send(sent.find((each) => each.type === type))).body).workflowId;
  const routing = await send('payment.succeeded');
  await send('subscription.canceled');

  const lifecycle = system.lifecycle(canceling.uuid).workflowId;
  for (const id of [routing, lifecycle])
    await until(`${id} is retrying`, async () => (await pendingActivity(client, id))?.attempt > 1);
  await until('the sweep has a checkpoint', async () => (await pendingActivity(client, reconcile))?.heartbeatDetails);
  return { routing, lifecycle, reconcile, recurlyIds: idsOf(site, [canceling, paying]) };
}

export async function pendingActivity(client, workflowId) {
  return (await client.workflow.getHandle(workflowId).describe()).raw.pendingActivities[0];
}
