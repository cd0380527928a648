/** Made-up runs of one account, for the oracle to judge. */
import assert from 'node:assert/strict';
import { findViolations } from '../../chaos/oracle/index.js';

export const at = (second) => Date.UTC(2027, 0, 1) + second * 1000;
export const iso = (second) => new Date(at(second)).toISOString();
export const NOTIFICATION = 'recurly:notification:n1-0123456789ab';

export const subscription = (id, status, plan = 'pro') => ({
  id,
  status,
  access: status === 'active' || status === 'canceled',
  plan,
  quantity: 1,
});
export const [active, canceled, paused, expired] = ['active', 'canceled', 'paused', 'expired'].map((status) =>
  subscription('old', status),
);
export const replacement = subscription('new', 'active', 'basic');

export function truth(...subscriptions) {
  const plans = subscriptions.filter(({ access }) => access).map(({ plan }) => plan);
  return { access: plans.length > 0, plans: plans.sort(), subscriptions };
}

export const moment = (second, ...subscriptions) => ({ at: at(second), truth: truth(...subscriptions) });

export const event = (type, second, data) => ({
  id: `evt_${type}_${second}`,
  type,
  timestamp: iso(second),
  data: { account: 'acme', sequence: at(second), ...data },
});
export const told = (second, state, readAt = second) => event('access.changed', second, checked(readAt, state));
export const toldOfBoth = (second) =>
  event(
    'access.changed',
    second,
    truth(...[expired, replacement].map((each) => ({ ...each, checkedAt: iso(second) }))),
  );
export const reported = (change, second, state) =>
  event(`subscription.${change}`, second, { subscription: { ...state, checkedAt: iso(second) } });
export const forwarded = { id: 'evt_forwarded', type: 'recurly.payment.failed', data: { notification: NOTIFICATION } };

/** billhook is installed at second 0. Whatever is not given is as it should be. */
export function judge({ history = [moment(1, active)], events = [told(2, active)], ...rest } = {}) {
  return findViolations({
    installedAt: at(0),
    histories: new Map([['acme', history]]),
    parents: new Map(),
    rebatePaySteps: new Map(),
    overrides: [],
    deals: [],
    acknowledged: [{ id: 'n1', sentAt: at(1) }],
    losses: [],
    restore: undefined,
    erasures: [],
    features: [],
    stored: [],
    terminations: [],
    reads: [],
    running: ['recurly:subscription:old'],
    followers: [],
    published: [forwarded, ...events],
    recorded: [{ id: NOTIFICATION, state: 'done', failure: null }],
    answers: new Map([['acme', history.at(-1).truth]]),
    offered: [forwarded, ...events],
    accepted: [forwarded, ...events],
    ...rest,
  });
}

export const read = (second, answer, ends = second) => ({ account: 'acme', from: at(second), to: at(ends), answer });
export const checked = (second, state) => truth({ ...state, checkedAt: iso(second) });

export function assertOnly(kind, detail, observations) {
  const violations = judge(observations);
  assert.deepEqual(
    violations.map((violation) => violation.kind),
    [kind],
  );
  assert.match(violations[0].detail, detail);
}

/** A backup from second 8 is restored at second 20, and the recovery has ended by second 30. */
export const restored = (lost = {}) => ({
  backupAt: at(8),
  at: at(20),
  recoveredAt: at(30),
  notifications: [],
  events: [],
  accountsInBackup: ['acme'],
  ...lost,
});
