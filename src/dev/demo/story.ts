/** The stories that the demo plays. */
import assert from 'node:assert/strict';
import { advance, takeStep } from '../../server/api/simulation-client.js';
import type { StepRequest } from '../../server/api/simulation.js';
import type { Provider } from '../../billing/model.js';
import { untilAccepted } from '../simulation/start.js';
import { createRebatePaySender, newId, rebatePayNotification } from '../fake-providers/rebatepay/sender.js';
import { planSends } from '../fake-providers/recurly/sender.js';
import { clientFor } from '../../temporal/user-workflows.js';
import { APP_NAMESPACE, DISORDER, type Demo } from './start.js';

/** Something has happened at a provider, and its webhooks have been sent. */
export interface Step {
  title: string;
  provider: Provider;
  account: string;
  expected: { status: string | undefined; access: boolean };
  /** The example workflow's reaction to the step. */
  reaction?: string;
}

/** A move is a step of `billhook sim`, or a time to advance by. The expected answers are the simulator's own. */
export async function* recurlyStory({ api, service, reminders }: Demo): AsyncGenerator<Step> {
  async function step(account: string, title: string, ...moves: (StepRequest | string)[]): Promise<Step> {
    for (const move of moves) await (typeof move === 'string' ? advance(api, move) : takeStep(api, account, move));
    const { access, subscriptions } = service.site.truth(account);
    return { title, provider: 'recurly', account, expected: { access, status: subscriptions[0]?.status } };
  }
  function reminded(done: Step): Step {
    assert(reminders.length > 0, 'The dunning workflow sent no reminder.');
    return { ...done, reaction: reminders.splice(0).join('. ') };
  }
  async function stopped(done: Step): Promise<Step> {
    await clientFor(service.client, APP_NAMESPACE).workflow.getHandle(`dunning:recurly:${done.account}`).result();
    return { ...done, reaction: 'Stopped' };
  }

  yield step('acme', 'acme signs up', { step: 'subscribe', plan: 'pro', quantity: 3 });
  yield step('acme', 'It renews', '30d');
  yield reminded(await step('acme', 'Its card is declined', { step: 'decline' }, '31d'));
  yield stopped(await step('acme', 'It pays', { step: 'pay' }));
  yield step('acme', 'It cancels', { step: 'cancel' });
  yield step('acme', 'The period runs out', '30d');
  yield step('globex', 'globex signs up', { step: 'subscribe', plan: 'team' });
  yield reminded(await step('globex', 'It falls behind', { step: 'decline' }, '31d'));
}

export async function* rebatePayStory({ service, responses }: Demo): AsyncGenerator<Step> {
  const url = `${String(service.webhookUrl)}/webhooks/rebatepay`;
  const sender = createRebatePaySender({ url, secret: service.webhookSecret });
  const data = { subscriptionId: newId('sub'), customerId: 'cus_initech', priceId: 'price_pro' };
  let clock = (service.site.now() - 10) * 1000;
  async function step(title: string, types: string[], status: string, access: boolean): Promise<Step> {
    const notifications = types.map((type) =>
      rebatePayNotification(type, data, { createdAt: new Date((clock += 1000)) }),
    );
    for (const each of planSends(notifications, DISORDER).sends)
      responses.push(await untilAccepted(() => sender.send(each)));
    return { title, provider: 'rebatepay', account: data.customerId, expected: { status, access } };
  }
  yield step('initech signs up', ['subscription.created', 'payment.succeeded'], 'active', true);
  yield step('Its payment fails', ['billing_record.created', 'payment.failed'], 'past_due', true);
  yield step('It leaves', ['subscription.canceled', 'subscription.ended'], 'expired', false);
}
