/** What customers do at ReBate Pay, and the history of what was true. Each has one subscription at a time. */
import { pick, type Random } from '../src/dev/fake-providers/random.js';
import { rebatePayNotification } from '../src/dev/fake-providers/rebatepay/sender.js';
import type { Status } from '../src/dev/fake-providers/recurly/truth.js';
import { PLANS, type Scripted } from './customers.js';
import type { Provider, RebatePayStep, TruthSince } from './observations.js';
import type { Outgoing } from './sender.js';

export interface RebatePayCustomers {
  histories: Map<string, TruthSince[]>;
  steps: Map<string, RebatePayStep[]>;
  /** The accounts that take random steps. */
  accounts: () => string[];
  step: () => Outgoing[];
  scripted: (account: string) => Scripted;
}

interface Life {
  account: string;
  id: string;
  plan: string;
  status: Status;
}

const CREATED = ['subscription.created', 'active'] as const;
const PAID = ['billing_record.paid', 'active'] as const;
const FAILED = ['payment.failed', 'past_due'] as const;
const CANCELED = ['subscription.canceled', 'canceled'] as const;
const ENDED = ['subscription.ended', 'expired'] as const;

/** The notifications that can come next, and the status that each tells of. */
const NEXT: Partial<Record<Status, (readonly [string, Status])[]>> = {
  active: [PAID, PAID, PAID, FAILED, FAILED, CANCELED],
  past_due: [PAID, ['payment.succeeded', 'active'], FAILED, ENDED],
  canceled: [ENDED, ENDED, ['payment.succeeded', 'canceled']],
};

const PREFIX = 'cus_';

export const providerOf = (account: string): Provider => (account.startsWith(PREFIX) ? 'rebatepay' : 'recurly');

export function createRebatePayCustomers(random: Random): RebatePayCustomers {
  const histories = new Map<string, TruthSince[]>();
  const steps = new Map<string, RebatePayStep[]>();
  const lives: Life[] = [];
  let lastAt = 0;
  let scripts = 0;

  function happen(life: Life, [type, status]: readonly [string, Status]): Outgoing {
    const { account, id, plan } = life;
    life.status = status;
    const access = status !== 'expired';
    const truth = { access, plans: access ? [plan] : [], subscriptions: [{ id, status, access, plan, quantity: 1 }] };
    histories.set(account, [...(histories.get(account) ?? []), { at: Date.now(), truth }]);

    // No two at one time, where their order would be a matter of opinion.
    lastAt = Math.max(Date.now(), lastAt + 1);
    const data = { subscriptionId: id, customerId: account, priceId: plan, amount: 30, currency: 'USD' };
    const notification = rebatePayNotification(type, data, { createdAt: new Date(lastAt) });
    steps.set(account, [...(steps.get(account) ?? []), { id: notification.id, type }]);
    return { ...notification, provider: 'rebatepay' };
  }

  function step(): Outgoing[] {
    const alive = lives.filter(({ status }) => status !== 'expired');
    if (alive.length > 0 && random() > 0.15) {
      const life = pick(alive.slice(random() < 0.5 ? -2 : 0), random);
      return [happen(life, pick(NEXT[life.status] ?? [], random))];
    }
    const number = lives.length + 1;
    const life: Life = {
      account: `${PREFIX}${number}`,
      id: `sub_${number}`,
      plan: pick(PLANS, random),
      status: 'active',
    };
    lives.push(life);
    return [happen(life, CREATED), happen(life, PAID)];
  }

  function scripted(account: string): Scripted {
    // The oracle searches for these, so none may be part of another.
    const [id, email] = [`sub_scripted-${++scripts}-x`, `person-${scripts}-x@example.org`];
    const life: Life = { account, id, plan: 'pro', status: 'active' };
    const withoutCustomer = (type: string): Outgoing => ({
      ...rebatePayNotification(type, { subscriptionId: id, email, amount: 30, currency: 'USD' }),
      provider: 'rebatepay',
    });
    return {
      beforeStart: () => [withoutCustomer('billing_record.created')],
      start() {
        // The steps of an erased subscription under this code say nothing about the new one.
        steps.delete(account);
        return [happen(life, CREATED), happen(life, PAID)];
      },
      end: () => [happen(life, ENDED)],
      // Unlike a refund, a payment is one of the types from which billhook works out a subscription's state.
      refund: () => ['payment.succeeded', 'refund.succeeded'].map(withoutCustomer),
      identifiers: () => ({ subscription: id, others: [email] }),
    };
  }

  return { histories, steps, accounts: () => lives.map(({ account }) => account), step, scripted };
}
