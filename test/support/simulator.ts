import { until } from '../../src/dev/fake-providers/until.js';

/** Holds back the answer to the next matching request, which says what is true now. `held` resolves once there is one. */
export function holdNext(simulator, matches) {
  let release;
  let request;
  const hold = new Promise((resolve) => (release = resolve));
  simulator.intercept((each) => (!request && matches(each) && (request = each) ? { hold } : undefined));
  const held = () =>
    until(
      'a request is held',
      () => request && simulator.requests.some(({ at, path }) => at === request.at && path === request.path),
    );
  return { held, release };
}

export const readsSubscription =
  ({ id }) =>
  ({ path, query }) =>
    path === '/subscriptions' && query.ids?.includes(id);
