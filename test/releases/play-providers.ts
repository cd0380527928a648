/** What customers do at each provider before a release is recorded. */
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { untilIdle } from '../support/histories.js';
import { until, WEBHOOK_SECRET } from '../support/system.js';

export const EMAIL = 'zoë+billing@example.com';

export async function playRecurly(system) {
  const { site, api } = system;
  const addOns = [{ code: 'storage', quantity: 2 }];
  const acme = await system.subscribe({ account: 'acme', plan: 'team', quantity: 5, addOns });
  site.renew(acme.uuid);
  await system.notifyOnly('payment.succeeded');
  site.refund(acme.uuid);
  await system.notifyOnly('payment.refunded');
  const body = { actor: "Pat O'Brien", reason: 'The customer says "we paid"' };
  await api.call('POST', `/subscriptions/recurly/${acme.uuid}/signals/payment`, { body });
  await untilIdle(system.lifecycle(acme.uuid));

  const late = await system.subscribe({ account: 'john.smith' });
  site.renew(late.uuid, { declined: true });
  await system.notifyOnly('payment.failed');

  await system.subscribe({ account: EMAIL, trialSeconds: 14 * 86_400 });

  site.cancel((await system.subscribe({ account: 'leaving' })).uuid);
  await system.notifyOnly('subscription.canceled');
  site.expire((await system.subscribe({ account: 'gone' })).uuid);
  await system.notifyOnly('subscription.expired');
}

/** A scheduled change with add-ons, a scheduled pause, and a subscription that has yet to start. */
export async function playSchedules(system) {
  const { site } = system;
  const { uuid } = await system.subscribe({ account: 'changing', addOns: [{ code: 'storage', quantity: 1 }] });
  site.scheduleChange(uuid, { plan: 'team', addOns: [{ code: 'sso', quantity: 3 }] });
  site.schedulePause(site.subscribe({ account: 'pausing' }).uuid);
  site.subscribe({ account: 'starting', startsInSeconds: 7 * 86_400 });
  await system.notify();
}

/** A parent's unpaid invoice, a partly paid one, one that Recurly failed, and two that ended their subscriptions. */
export async function playDebts(system) {
  const { site } = system;
  const subscribeAndDecline = async (order) => {
    const { uuid } = await system.subscribe(order);
    site.renew(uuid, { declined: true });
    return uuid;
  };
  await subscribeAndDecline({ account: 'child', billTo: 'parent' });
  await system.notifyOnly('payment.failed');
  site.payPart(await subscribeAndDecline({ account: 'partly-paid' }));
  await system.notifyOnly('payment.succeeded');
  site.failPayment((await system.subscribe({ account: 'boleto', paysBy: 'boleto' })).uuid);
  await system.notifyOnly('charge_invoice.failed');

  const { uuid } = await system.subscribe({ account: 'restored', plan: 'team', quantity: 3 });
  const other = await system.subscribe({ account: 'restored', plan: 'pro' });
  site.renewTogether([uuid, other.uuid], { declined: true });
  site.failDunning(uuid);
  await system.notifyOnly('subscription.expired');
}

export async function playAppStores(system) {
  const { appStores } = system.site;
  appStores.subscribe({ account: 'at-apple', trialSeconds: 7 * 86_400 });
  appStores.take('failWithGrace', appStores.subscribe({ account: 'at-google', store: 'google' }).uuid);
  appStores.take('refund', appStores.subscribe({ account: 'refunded-in-app' }).uuid);
  appStores.setPlan('unmapped', null);
  appStores.subscribe({ account: 'without-plan', product: 'unmapped' });
  await system.notify();
}

export async function playRebatePay(system) {
  const lives = {
    active: ['subscription.created', 'payment.failed', 'payment.succeeded', 'refund.succeeded'],
    late: ['subscription.created', 'payment.failed'],
    leaving: ['subscription.created', 'subscription.canceled'],
    gone: ['subscription.created', 'subscription.ended'],
  };
  const records = [];
  for (const [name, types] of Object.entries(lives)) {
    for (const [step, type] of types.entries()) {
      const money = !type.startsWith('subscription.') && { amount: 12.5, currency: 'eur' };
      const data = { subscriptionId: `sub_${name}`, customerId: `cus_${name}`, priceId: 'pro', ...money };
      const createdAt = new Date(Date.now() - (10 - step) * 60_000);
      records.push(
        ...(await system.untilProcessed([
          await system.rebatePay.send(rebatePayNotification(type, data, { createdAt })),
        ])),
      );
    }
  }
  return records[0].id;
}

/** Two imported subscriptions, of which one has a notification since. */
export async function playImport(system) {
  const rows = [
    { subscription: 'sub_imported', customer: 'cus_imported', plan: 'pro' },
    { subscription: 'sub_behind', customer: 'cus_behind', plan: 'team', status: 'past_due' },
  ];
  const importRows = (query) => system.api.call('POST', '/rebatepay/import', { query, body: { rows } });
  await importRows();
  await until('the rows have taken effect', async () =>
    (await importRows({ dryRun: 'true' })).rows.every(({ outcome }) => outcome === 'unchanged'),
  );
  const data = { subscriptionId: 'sub_behind', customerId: 'cus_behind', amount: 20, currency: 'usd' };
  await system.untilProcessed([await system.rebatePay.send(rebatePayNotification('payment.succeeded', data))]);
}

export async function playFailures(system) {
  const body = JSON.stringify({ id: 'none', object_type: 'payment', event_type: 'failed' });
  await system.untilProcessed([
    await system.recurly.send({ id: 'missing', body }),
    await system.rebatePay.send(rebatePayNotification('subscription.created', { object: { id: 'sub_elsewhere' } })),
  ]);
}

/**
 * ReBate Pay gives up on two events, of which one has arrived all the same. The next reconcile asks for the other, which
 * fails again. Returns the events' ids.
 */
export async function playDeadLetters(system, simulator) {
  const endpoint = simulator.addEndpoint(`${simulator.url}/not-billhook`, ['usage.recorded']);
  endpoint.signingSecret = WEBHOOK_SECRET;
  const [missing, arrived] = [1, 2].map(() => rebatePayNotification('usage.recorded', {}));
  await system.untilProcessed([await system.rebatePay.send(arrived)]);
  for (const notification of [missing, arrived]) simulator.deadLetter(notification);
  return { missing: missing.id, arrived: arrived.id };
}
