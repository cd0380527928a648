import type { Provider } from '../billing/model.js';
import type { Environment } from '../config/index.js';
import { createRandom } from '../simulator/random.js';
import { newId } from '../simulator/rebatepay/sender.js';
import { planSends, type Answer } from '../simulator/recurly/sender.js';
import { NAMESPACE, setStage, type Stage } from './stage.js';
import { rebatePayStory, recurlyStory } from './story.js';
import { until } from '../simulator/until.js';

interface Step {
  title: string;
  provider: Provider;
  account: string;
  answers: Answer[];
  expected: { status: string | undefined; access: boolean };
}

/** Returns whether every answer was right. */
export async function runDemo(
  environment: Environment,
  { stayUp, stopped }: { stayUp: boolean; stopped: Promise<void> },
): Promise<boolean> {
  console.log('Starting billhook on a real Temporal server, with simulated providers…');
  const stage = await setStage(environment);
  try {
    const ended = Promise.race([stopped, stage.service.broken]);
    const allRight = await Promise.race([play(stage), ended.then(() => undefined)]);
    if (allRight === undefined) return false;
    console.log(allRight ? '\nEvery answer was right.' : '\nSome answers were WRONG.');
    if (stayUp) {
      await invite(stage);
      await ended;
    }
    return allRight;
  } finally {
    await stage.stop();
  }
}

async function play(stage: Stage): Promise<boolean> {
  const { api, site, recurly, rebatePay } = stage;
  const mischief = { random: createRandom(7), repeat: 0.4, shuffle: true };
  const results: boolean[] = [];

  /** As a provider does, it sends again what gets a 503, which a busy machine can cause. */
  async function sendAll<Each>(notifications: Each[], send: (each: Each) => Promise<Answer>): Promise<Answer[]> {
    const answers: Answer[] = [];
    for (const each of planSends(notifications, mischief).sends) {
      answers.push(
        await until('the ingress answers', () => send(each).then((answer) => answer.status !== 503 && answer)),
      );
    }
    return answers;
  }

  await until('the import has finished', async () => (await api.call('GET', '/status')).import.finishedAt);

  console.log('\nRecurly: webhooks are sent out of order, some twice. Each answer is read back from the API.\n');
  for (const { title, account, happen } of recurlyStory(site)) {
    happen();
    const answers = await sendAll(site.takeNotifications(), recurly.send);
    const { access, subscriptions } = site.truth(account);
    results.push(
      await report(stage, {
        title,
        provider: 'recurly',
        account,
        answers,
        expected: { access, status: subscriptions[0]?.status },
      }),
    );
  }

  console.log('\nReBate Pay:\n');
  for (const { notifications, ...step } of rebatePayStory(newId('sub'))) {
    const answers = await sendAll(notifications, rebatePay.send);
    results.push(await report(stage, { ...step, provider: 'rebatepay', answers }));
  }
  return results.every(Boolean);
}

async function report(
  { api, receiver }: Stage,
  { title, provider, account, answers, expected }: Step,
): Promise<boolean> {
  const acknowledgements = answers.map(({ status, body }) => {
    if (status !== 200) throw new Error(`The ingress answered ${status}: ${body}`);
    return JSON.parse(body) as { status: string; workflowId: string };
  });
  for (const { workflowId } of acknowledgements) {
    await until(
      `${workflowId} is done`,
      async () => (await api.call('GET', '/notifications/{id}', { params: { id: workflowId } })).state === 'done',
    );
  }
  await until('the events are delivered', async () => (await api.call('GET', '/status')).pending.deliveries === 0);

  const { access, subscriptions } = await api.call('GET', '/accounts/{provider}/{code}/access', {
    params: { provider, code: account },
  });
  const [{ status, reason } = { status: 'unknown', reason: '' }] = subscriptions;
  const isRight = access === expected.access && status === expected.status;
  const repeats = acknowledgements.filter((each) => each.status === 'duplicate').length;
  const events = receiver.events
    .splice(0)
    .map(({ type }) => type)
    .sort()
    .reverse();

  console.log(
    `${isRight ? '✓' : '✗'} ${title.padEnd(22)}${(access ? 'access' : 'no access').padEnd(11)}${status.padEnd(10)}${reason}`,
  );
  console.log(`  ${answers.length} in (${repeats} repeated), out: ${events.join(', ')}`);
  if (!isRight) console.log(`  Expected ${String(expected.status)}, ${expected.access ? 'access' : 'no access'}.`);
  return isRight;
}

async function invite({ api, service, token }: Stage): Promise<void> {
  const params = { provider: 'recurly', code: 'globex' } as const;
  const links = await api.call('GET', '/accounts/{provider}/{code}/links', { params });
  const { subscriptions } = await api.call('GET', '/accounts/{provider}/{code}/access', { params });
  const id = subscriptions[0]?.id ?? '';
  const billhook = process.env.npm_lifecycle_event === 'demo' ? 'npm run -s billhook --' : 'billhook';

  if (service.uiUrl) {
    console.log(`\nThe Temporal Web UI:\n  every workflow   ${service.uiUrl}/namespaces/${NAMESPACE}/workflows`);
    console.log(`  globex, past due ${String(links.subscriptions[id])}`);
  }
  console.log(
    `\nTry, in another terminal on this host:\n  export BILLHOOK_API_URL=${String(service.apiUrl)} BILLHOOK_API_TOKEN=${token}`,
  );
  console.log(`  ${billhook} signal ${id} cancel\n  ${billhook} show globex\n\nCtrl-C ends the demo.`);
}
