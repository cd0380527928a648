/** Customers who sign up and leave, and an application that reads their access, both through a load balancer. */
import { setTimeout as sleep } from 'node:timers/promises';
import { createRebatePaySender, rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { createRecurlySender } from '../../src/dev/fake-providers/recurly/sender.js';
import { until } from '../../src/dev/fake-providers/until.js';
import { WEBHOOK_SECRET } from '../support/system.js';

/** An answer in brief: the access, and the status of each subscription. */
export const [UNKNOWN, PAYING, ENDED, BLOCKED] = ['no', 'yes active', 'no expired', 'no active'];
export const inBrief = ({ access, subscriptions }) =>
  [access ? 'yes' : 'no', ...subscriptions.map(({ status }) => status)].join(' ');

/** Sends each request to the next of its processes. */
export function createBalancer(processes) {
  const open = new Set();
  let turn = 0;
  return {
    processes,
    send(request) {
      const answer = request(processes[turn++ % processes.length]);
      open.add(answer);
      return answer.finally(() => open.delete(answer));
    },
    /** Returns the process that was replaced, once its requests have ended. */
    async replace(index, next) {
      const [replaced] = processes.splice(index, 1, next);
      await Promise.allSettled(open);
      return replaced;
    },
  };
}

/**
 * Each of `accounts` lists the `states` that it has been in. A read is right if it gives one of them, and none from
 * before a state that an earlier read gave.
 */
export function startTraffic({ site, apis, ingresses, token, accounts }) {
  const [problems, acknowledged, resent, readsBy, reads] = [[], [], [], new Map(), []];
  const subscribed = [];
  let isRunning = true;

  async function read(account, { apiUrl, name }) {
    const { provider = 'recurly', code, states, reached = 0 } = account;
    readsBy.set(name, (readsBy.get(name) ?? 0) + 1);
    try {
      const headers = { authorization: `Bearer ${token}` };
      const response = await fetch(`${apiUrl}/v1/accounts/${provider}/${code}/access`, { headers });
      const answer = await response.json();
      const index = response.ok && answer.complete ? states.indexOf(inBrief(answer), reached) : -1;
      if (index === -1) throw new Error(JSON.stringify(answer).slice(0, 200));
      account.reached = Math.max(account.reached ?? 0, index);
    } catch (error) {
      problems.push(`${name}, about ${code}: ${error.message}`);
    }
  }
  const reading = setInterval(() => {
    const stranger = { code: `stranger-${reads.length}`, states: [UNKNOWN] };
    const account = [stranger, accounts.at(-1), accounts[Math.floor(reads.length / 3) % accounts.length]][
      reads.length % 3
    ];
    reads.push(apis.send((api) => read(account, api)));
  }, 100);

  /** Only a 503 is sent again, which is how an ingress answers while Temporal is slow. */
  async function notify(createSender, provider, notification, firstTo = undefined) {
    async function send({ webhookUrl, name }) {
      const sender = createSender({ url: `${webhookUrl}/webhooks/${provider}`, secret: WEBHOOK_SECRET });
      const began = performance.now();
      const answer = await sender.send(notification);
      if (answer.status === 503)
        resent.push({ name, code: JSON.parse(answer.body).code, afterMs: Math.round(performance.now() - began) });
      return answer;
    }
    const { status, body } = await until('the ingress answers', async () => {
      const sending = firstTo ? send(firstTo) : ingresses.send(send);
      firstTo = undefined;
      const answer = await sending.catch((error) => ({ body: error.message }));
      return answer.status !== 503 && answer;
    });
    if (status === 200) acknowledged.push(JSON.parse(body).workflowId);
    else problems.push(`A webhook got ${status}: ${body}`);
  }
  const notifyOfRecurly = (type) =>
    notify(
      createRecurlySender,
      'recurly',
      site.takeNotifications().findLast((each) => each.type === type),
    );

  /** `firstTo` is the ingress that gets the first attempt, in place of the balancer's choice. */
  function signUpAtRebatePay(code, firstTo = undefined) {
    accounts.push({ provider: 'rebatepay', code, states: [UNKNOWN, PAYING], events: ['subscription.started'] });
    const data = { subscriptionId: `sub_${code}`, customerId: code, priceId: 'pro' };
    return notify(createRebatePaySender, 'rebatepay', rebatePayNotification('subscription.created', data), firstTo);
  }

  const changes = [
    function signUpAtRecurly(code) {
      const account = { code, states: [UNKNOWN, PAYING], events: ['subscription.started'] };
      accounts.push(account);
      subscribed.push({ account, uuid: site.subscribe({ account: code, plan: 'pro' }).uuid });
      return notifyOfRecurly('subscription.created');
    },
    signUpAtRebatePay,
    async function leave() {
      if (subscribed.length < 3) return;
      const { account, uuid } = subscribed.shift();
      account.states.push(ENDED);
      account.events.push('subscription.expired');
      site.expire(uuid);
      await notifyOfRecurly('subscription.expired');
    },
  ];
  const changing = (async () => {
    for (let n = 0; isRunning; n++) await Promise.all([changes[n % changes.length](`customer-${n}`), sleep(2000)]);
  })().catch((error) => problems.push(error.message));

  return {
    problems,
    acknowledged,
    /** Each 503 to a webhook: the process's name, the problem's code, and how long the answer took. */
    resent,
    /** How many reads each process got, by its name. */
    readsBy,
    signUpAtRebatePay,
    async stop() {
      isRunning = false;
      clearInterval(reading);
      await Promise.all([changing, ...reads]);
    },
  };
}
