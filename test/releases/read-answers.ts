/** The API's answers that a release's recording keeps. None may depend on the day on which it is asked again. */
import { path } from '../support/path.js';
import { EMAIL } from './play-providers.js';

/** By the path that was asked. `runs` are the ids of reconciles. */
export async function readAnswers(system, runs) {
  const subscriptions = await system.list('/subscriptions');
  const routes = [
    ...['/subscriptions', '/notifications', '/events', '/deliveries', '/endpoints'].map((list) => `${list}?limit=1000`),
    ...subscriptions.flatMap(({ provider, account }) =>
      ['access', 'timeline', 'details'].map((what) => path`/accounts/${provider}/${account}/${what}`),
    ),
    '/accounts/recurly/erased/access',
    path`/accounts/recurly/${EMAIL}/links`,
    ...['john.smith', 'sub_late', '1002', 'parent'].map((text) => `/search?q=${text}`),
    ...runs.map((id) => path`/reconcile/${id}`),
    ...['/accounts', '/accounts/recurly', '/accounts/rebatepay'].map((list) => `${list}?limit=1000`),
    '/subscriptions/counts',
    '/features',
    '/status',
  ];
  const answers = {};
  for (const route of routes) answers[route] = await system.api.call('GET', route);

  // These fields change as time passes.
  delete answers['/status'].now;
  delete answers['/status'].recurly.allowance.pausedUntil;
  for (const endpoint of answers['/endpoints?limit=1000'].data) delete endpoint.oldSecretUntil;
  return answers;
}
