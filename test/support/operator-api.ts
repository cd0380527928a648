/** The API with no Temporal, on a billing clock that a test sets. Grace lasts six days. */
import { path } from './path.js';
import { startApi } from './api.js';
import { commit } from './store.js';
import { day, DAY, invoice, policy, snapshot } from '../src/billing/samples.js';

export const by = { actor: 'Sam', reason: 'A ticket' };

/** With these facts, a subscription's grace ends on 7 January. */
export const unpaid = { invoices: [invoice(1031, 'unpaid', '01-01')] };
export const ended = (date, endCause = 'nonpayment') => ({ state: 'expired', expiresAt: day(date), endCause });

/** Each test has its own account, `system.code`, and begins on 10 January. */
export function useOperatorApi() {
  const clock = { aheadMs: 0 };
  let accounts = 0;
  const system = {
    goTo: (date) => void (clock.aheadMs = Date.parse(day(date)) - Date.now()),
    call: (method, route, body = undefined, key = undefined) =>
      system.api.call(method, path`/accounts/recurly/${system.code}/` + route, {
        body,
        headers: key && { 'idempotency-key': key },
      }),
    access: () => system.call('GET', 'access'),
    timeline: () => system.list(path`/accounts/recurly/${system.code}/timeline`),
    /** The data of each `access.changed`, oldest first. */
    told: async () =>
      (await system.list('/events', { account: system.code, type: 'access.changed' }))
        .map(({ data }) => data)
        .reverse(),
    id: (name) => `${system.code}-${name}`,
    /** Commits the account's subscriptions, by name, as if they had just been fetched. */
    has: (subscriptions) =>
      commit(
        system.store,
        system.code,
        ...Object.entries(subscriptions).map(([name, facts]) => ({
          ...snapshot({ id: system.id(name), ...facts }),
          fetchedAt: new Date().toISOString(),
        })),
      ),
  };
  before(async () => {
    Object.assign(system, await startApi({}, { simulation: { clock } }));
    system.store.policy = { ...policy, graceMs: 6 * DAY, clock };
  });
  beforeEach(() => {
    system.code = `account-${++accounts}`;
    system.goTo('01-10');
  });
  after(() => system.stop?.());
  return system;
}
