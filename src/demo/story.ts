/** What the demo plays. Each step says what happens at the provider; the expected answer is the simulator's own. */
import type { Status } from '../billing/model.js';
import { rebatePayNotification, type RebatePayNotification } from '../simulator/rebatepay/sender.js';
import type { Site } from '../simulator/recurly/site.js';

export interface RecurlyStep {
  title: string;
  account: string;
  happen: () => unknown;
}

export function recurlyStory(site: Site): RecurlyStep[] {
  let uuid = '';
  const stepOf =
    (account: string) =>
    (title: string, happen: () => unknown): RecurlyStep => ({ title, account, happen });
  const [acme, globex] = [stepOf('acme'), stepOf('globex')];
  return [
    acme('acme signs up', () => ({ uuid } = site.subscribe({ account: 'acme', plan: 'pro', quantity: 3 }))),
    acme('It renews', () => site.renew(uuid)),
    acme('Its card is declined', () => site.renew(uuid, { declined: true })),
    acme('A retry succeeds', () => site.pay(uuid)),
    acme('It cancels', () => site.cancel(uuid)),
    acme('The period runs out', () => site.expire(uuid)),
    globex('globex signs up', () => ({ uuid } = site.subscribe({ account: 'globex', plan: 'team' }))),
    globex('It falls behind', () => site.renew(uuid, { declined: true })),
  ];
}

export interface RebatePayStep {
  title: string;
  account: string;
  notifications: RebatePayNotification[];
  expected: { status: Status; access: boolean };
}

export function rebatePayStory(subscriptionId: string): RebatePayStep[] {
  const data = { subscriptionId, customerId: 'cus_initech', priceId: 'price_pro' };
  let clock = Date.now() - 10_000;
  const step = (title: string, types: string[], status: Status, access: boolean): RebatePayStep => ({
    title,
    account: data.customerId,
    notifications: types.map((type) => rebatePayNotification(type, data, { createdAt: new Date((clock += 1000)) })),
    expected: { status, access },
  });
  return [
    step('initech signs up', ['subscription.created', 'payment.succeeded'], 'active', true),
    step('Its payment fails', ['billing_record.created', 'payment.failed'], 'past_due', true),
    step('It leaves', ['subscription.canceled', 'subscription.ended'], 'expired', false),
  ];
}
