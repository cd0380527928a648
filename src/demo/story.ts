/** What the demo plays. */
import type { Provider } from '../billing/model.js';
import { createRandom } from '../simulator/random.js';
import { newId, rebatePayNotification } from '../simulator/rebatepay/sender.js';
import { planSends, type Answer } from '../simulator/recurly/sender.js';
import { until } from '../simulator/until.js';
import type { Demo } from './start.js';

/** Something has happened at a provider, and its webhooks have been sent. */
export interface Step {
  title: string;
  provider: Provider;
  account: string;
  answers: Answer[];
  expected: { status: string | undefined; access: boolean };
}

const DISORDER = { random: createRandom(7), repeat: 0.4, shuffle: true };

/** As a provider does, it sends again what gets a 503, which a busy machine can cause. */
async function sendAll<Each>(notifications: Each[], send: (each: Each) => Promise<Answer>): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const each of planSends(notifications, DISORDER).sends)
    answers.push(
      await until('the ingress answers', () => send(each).then((answer) => answer.status !== 503 && answer)),
    );
  return answers;
}

/** The expected answers are the simulator's own. */
export async function* recurlyStory({ site, recurly }: Demo): AsyncGenerator<Step> {
  let uuid = '';
  async function step(account: string, title: string, change: () => unknown): Promise<Step> {
    change();
    const answers = await sendAll(site.takeNotifications(), recurly.send);
    const { access, subscriptions } = site.truth(account);
    return { title, provider: 'recurly', account, answers, expected: { access, status: subscriptions[0]?.status } };
  }
  yield step('acme', 'acme signs up', () => ({ uuid } = site.subscribe({ account: 'acme', plan: 'pro', quantity: 3 })));
  yield step('acme', 'It renews', () => site.renew(uuid));
  yield step('acme', 'Its card is declined', () => site.renew(uuid, { declined: true }));
  yield step('acme', 'A retry succeeds', () => site.pay(uuid));
  yield step('acme', 'It cancels', () => site.cancel(uuid));
  yield step('acme', 'The period runs out', () => site.expire(uuid));
  yield step('globex', 'globex signs up', () => ({ uuid } = site.subscribe({ account: 'globex', plan: 'team' })));
  yield step('globex', 'It falls behind', () => site.renew(uuid, { declined: true }));
}

export async function* rebatePayStory({ rebatePay }: Demo): AsyncGenerator<Step> {
  const data = { subscriptionId: newId('sub'), customerId: 'cus_initech', priceId: 'price_pro' };
  let clock = Date.now() - 10_000;
  async function step(title: string, types: string[], status: string, access: boolean): Promise<Step> {
    const notifications = types.map((type) =>
      rebatePayNotification(type, data, { createdAt: new Date((clock += 1000)) }),
    );
    const answers = await sendAll(notifications, rebatePay.send);
    return { title, provider: 'rebatepay', account: data.customerId, answers, expected: { status, access } };
  }
  yield step('initech signs up', ['subscription.created', 'payment.succeeded'], 'active', true);
  yield step('Its payment fails', ['billing_record.created', 'payment.failed'], 'past_due', true);
  yield step('It leaves', ['subscription.canceled', 'subscription.ended'], 'expired', false);
}
