/** What customers and the clock do at Recurly, and the history of what was true. */
import { isDeepStrictEqual } from 'node:util';
import { pick, type Random } from '../src/simulator/random.js';
import { liveOneStep } from '../src/simulator/recurly/live-one-step.js';
import type { Purchase } from '../src/simulator/recurly/purchase.js';
import type { RecurlyNotification, Subscription } from '../src/simulator/recurly/records.js';
import type { Site } from '../src/simulator/recurly/site.js';
import type { TruthSince } from './observations.js';

export interface StepNotifications {
  notifications: RecurlyNotification[];
  /** Those of a subscription that replaces another. */
  ofReplacement: RecurlyNotification[];
}

export interface Customers {
  histories: Map<string, TruthSince[]>;
  counts: { subscriptions: number; replacements: number };
  /** The seed alone decides the steps. */
  step: () => StepNotifications;
  /** Applies the deadlines that the wall clock has passed. */
  tick: () => RecurlyNotification[];
  /** After this time, `tick` has nothing more to do. */
  lastDeadline: () => number;
}

const PLANS = ['basic', 'pro', 'enterprise'];
const DAY_SECONDS = 86_400;
const EARLY_SUBSCRIBERS = 8;

/** Also makes the subscribers that predate the installation, whose notifications are never sent. */
export function createCustomers(site: Site, random: Random): Customers {
  const histories = new Map<string, TruthSince[]>();
  const counts = { subscriptions: 0, replacements: 0 };
  const accounts: string[] = [];
  const stepped: Subscription[] = [];
  let lastDeadline = 0;

  const alive = (): Subscription[] => stepped.filter(({ state }) => state !== 'expired');

  /** Those that alone give their account access: only there could a replacement lock a payer out. */
  const soleSubscriptions = (): Subscription[] =>
    stepped.filter(
      (own) =>
        own.state === 'active' &&
        own.account.subscriptions.every(
          (other) => other === own || (stepped.includes(other) && other.state === 'expired'),
        ),
    );

  function newAccount(): string {
    const number = accounts.length + 1;
    const code = random() < 0.3 ? `Customer+${number}@example.com` : `account-${number}`;
    accounts.push(code);
    return code;
  }

  function subscribe(order: Purchase): Subscription {
    counts.subscriptions++;
    return site.subscribe({ plan: pick(PLANS, random), quantity: pick([1, 1, 3], random), ...order });
  }

  const someAccount = (): string => (random() < 0.35 ? pick(accounts, random) : newAccount());

  function buy(): void {
    const terms = [{}, {}, {}, { declined: true }, { trialSeconds: DAY_SECONDS }, { startsInSeconds: DAY_SECONDS }];
    stepped.push(subscribe({ account: someAccount(), ...pick(terms, random) }));
  }

  function buyTwo(): void {
    counts.subscriptions += 2;
    stepped.push(...site.subscribeTogether({ account: someAccount(), plans: ['basic', 'pro'] }));
  }

  /** It has one deadline within the run, and takes no steps: which are legal would depend on the time. */
  function buyWithDeadline(): void {
    const seconds = 5 + Math.floor(random() * 10);
    const terms = [
      { periodSeconds: seconds, autoRenew: false },
      { trialSeconds: seconds },
      { startsInSeconds: seconds },
    ];
    subscribe({ account: someAccount(), ...pick(terms, random) });
    lastDeadline = Math.max(lastDeadline, Date.now() + seconds * 1000);
  }

  /** The new subscription comes first, so the account is never without access. */
  function replace(old: Subscription): RecurlyNotification[] {
    counts.replacements++;
    stepped.push(subscribe({ account: old.account.code }));
    const ofReplacement = site.takeNotifications();
    site.expire(old.uuid);
    return ofReplacement;
  }

  function takeStep(): RecurlyNotification[] {
    const roll = random();
    if (roll < 0.1 || alive().length === 0) buy();
    else if (roll < 0.12) buyTwo();
    else if (roll < 0.17) buyWithDeadline();
    else if (roll < 0.35) return replace(pick(soleSubscriptions().length > 0 ? soleSubscriptions() : alive(), random));
    // The latest few get more than their share, so that changes overtake each other.
    else liveOneStep(site, pick(alive().slice(roll < 0.65 ? -3 : 0), random).uuid, random);
    return [];
  }

  function recording<Result>(change: () => Result): Result {
    const at = Date.now();
    const result = change();
    for (const account of accounts) {
      const history = histories.get(account) ?? [];
      const truth = site.truth(account);
      if (!isDeepStrictEqual(truth, history.at(-1)?.truth)) histories.set(account, [...history, { at, truth }]);
    }
    return result;
  }

  recording(() => {
    for (let count = 0; count < EARLY_SUBSCRIBERS; count++) {
      const account = count === 0 ? newAccount() : someAccount();
      stepped.push(subscribe({ account, agoSeconds: 10 * DAY_SECONDS, declined: random() < 0.25 }));
    }
  });
  site.takeNotifications();

  return {
    histories,
    counts,
    step: () => ({ ofReplacement: recording(takeStep), notifications: site.takeNotifications() }),
    tick() {
      recording(() => site.tick());
      return site.takeNotifications();
    },
    lastDeadline: () => lastDeadline,
  };
}
