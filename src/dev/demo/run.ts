import type { Environment } from '../../server/config/index.js';
import { APP_NAMESPACE, NAMESPACE, startDemo, type Demo } from './start.js';
import { rebatePayStory, recurlyStory, type Step } from './story.js';
import { untilAttempted, untilHandled } from '../simulation/follow.js';

/** Returns whether every answer was right. */
export async function runDemo(
  environment: Environment,
  { stayUp, stopped }: { stayUp: boolean; stopped: Promise<unknown> },
): Promise<boolean> {
  console.log('Starting billhook on a real Temporal server, with simulated providers…');
  const demo = await startDemo(environment);
  try {
    const ended = Promise.race([stopped, demo.service.broken]);
    const allRight = await Promise.race([play(demo), ended.then(() => undefined)]);
    if (allRight === undefined) return false;
    console.log(allRight ? '\nEvery answer was right.' : '\nSome answers were WRONG.');
    if (stayUp) {
      await printNextSteps(demo);
      await ended;
    }
    return allRight;
  } finally {
    await demo.stop();
  }
}

async function play(demo: Demo): Promise<boolean> {
  const results: boolean[] = [];
  console.log('\nRecurly: webhooks are sent out of order, some twice. Each answer is read back from the API.\n');
  for await (const step of recurlyStory(demo)) results.push(await report(demo, step));
  console.log('\nReBate Pay:\n');
  for await (const step of rebatePayStory(demo)) results.push(await report(demo, step));
  return results.every(Boolean);
}

async function report(
  { api, service, receiver, responses }: Demo,
  { title, provider, account, expected, reaction }: Step,
): Promise<boolean> {
  const received = responses.splice(0);
  await untilHandled(service.backend, received);
  await untilAttempted(service.backend);

  const params = { provider, code: account };
  const { access, subscriptions } = await api.call('GET', '/accounts/{provider}/{code}/access', { params });
  const [{ status, reason } = { status: 'unknown', reason: '' }] = subscriptions;
  const isRight = access === expected.access && status === expected.status;
  const repeats = received.filter(({ body }) => body.includes('"duplicate"')).length;
  const events = receiver.events
    .splice(0)
    .map(({ type }) => type)
    .sort()
    .reverse();

  console.log(
    `${isRight ? '✓' : '✗'} ${title.padEnd(22)}${(access ? 'access' : 'no access').padEnd(11)}${status.padEnd(10)}${reason}`,
  );
  console.log(`  ${received.length} in (${repeats} repeated), out: ${events.join(', ')}`);
  if (reaction) console.log(`  The application's dunning workflow: ${reaction}`);
  if (!isRight) console.log(`  Expected ${String(expected.status)}, ${expected.access ? 'access' : 'no access'}.`);
  return isRight;
}

async function printNextSteps({ api, service }: Demo): Promise<void> {
  const params = { provider: 'recurly', code: 'globex' } as const;
  const links = await api.call('GET', '/accounts/{provider}/{code}/links', { params });
  const [token] = service.settings.BILLHOOK_API_TOKEN;
  const billhook = process.env.npm_lifecycle_event === 'demo' ? 'npm run -s billhook --' : 'billhook';

  console.log(`\nThe support console, signed in:\n  ${String(service.consoleUrl)}`);
  if (service.uiUrl) {
    console.log(`\nThe Temporal Web UI:\n  every workflow   ${service.uiUrl}/namespaces/${NAMESPACE}/workflows`);
    console.log(`  globex, past due ${Object.values(links.subscriptions).join(' ')}`);
    console.log(`  its dunning      ${service.uiUrl}/namespaces/${APP_NAMESPACE}/workflows`);
  }
  console.log(
    `\nTry, in another terminal on this host:\n  export BILLHOOK_API_URL=${String(service.apiUrl)} BILLHOOK_API_TOKEN=${token}`,
  );
  console.log(
    `  ${billhook} show globex\n  ${billhook} sim pay globex\n  ${billhook} sim --help\n\nCtrl-C ends the demo.`,
  );
}
