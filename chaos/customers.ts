/** What customers and the clock do at Recurly, and the history of what was true. */
import { isDeepStrictEqual } from 'node:util';
import { pick, shuffled, type Random } from '../src/dev/fake-providers/random.js';
import type { AppPurchase } from '../src/dev/fake-providers/recurly/app-stores.js';
import { liveOneStep } from '../src/dev/fake-providers/recurly/live-one-step.js';
import type { Purchase } from '../src/dev/fake-providers/recurly/purchase.js';
import type { Subscription } from '../src/dev/fake-providers/recurly/records.js';
import type { Site } from '../src/dev/fake-providers/recurly/site.js';
import { createAppCustomers } from './app-stores.js';
import type { Erasure, TruthSince } from './observations.js';
import type { Outgoing } from './sender.js';

/** One subscription to the plan `pro` that takes no random steps. Each step returns its notifications. */
export interface Scripted {
  /** Notifications that overtake the one of its creation. */
  beforeStart: () => Outgoing[];
  start: () => Outgoing[];
  end: () => Outgoing[];
  refund: () => Outgoing[];
  /** Known once it has started. */
  identifiers: () => Pick<Erasure, 'subscription' | 'others'>;
}

export interface Customers {
  histories: Map<string, TruthSince[]>;
  counts: { subscriptions: number; early: number; replacements: number; inApps: number };
  /** The accounts that still had a subscription at the installation, and those that have come since. */
  accounts: string[];
  /** Each child account's parent. */
  parents: Map<string, string>;
  /** The seed alone decides the steps. */
  step: () => Outgoing[];
  /** The subscription's account is not added to `accounts`, so nothing else happens to it. */
  scripted: (account: string) => Scripted;
  /** Renewals all at once, with other steps among them, until there are this many notifications. */
  burst: (notifications: number) => Outgoing[];
  /** Applies the deadlines that the wall clock has passed. */
  tick: () => Outgoing[];
  /** After this time, `tick` has nothing more to do. */
  lastDeadline: () => number;
}

export const PLANS = ['basic', 'pro', 'enterprise'];
const DAY_SECONDS = 86_400;

/** The subscriptions from before the installation fill more than one of Recurly's pages. Only the live ones cost a workflow. */
const EARLY = { live: 40, expired: 180, inApps: 10 };
const APP_SHARE_OF_STEPS = 0.2;

/** The parent has a subscription of its own too. The first child is from before the installation. */
const PARENT = 'Head+office@example.com';
const CHILDREN = ['child-a', 'child-b', 'child-c'] as const;
const FAMILY: string[] = [PARENT, ...CHILDREN];

/** Also makes the subscribers that predate the installation, whose notifications are never sent. */
export function createCustomers(site: Site, random: Random): Customers {
  const histories = new Map<string, TruthSince[]>();
  const counts = { subscriptions: 0, early: EARLY.live + EARLY.expired + EARLY.inApps, replacements: 0, inApps: 0 };
  const apps = createAppCustomers(site, PLANS, random);
  const accounts: string[] = [];
  const withDeadline = new Set<string>();
  const stepped = new Set<Subscription>();
  let lastDeadline = 0;

  const alive = (): Subscription[] => [...stepped].filter(({ state }) => state !== 'expired');

  /** The subscriptions that alone give their account access. Only there could a replacement lock a payer out. */
  const soleSubscriptions = (): Subscription[] =>
    alive().filter(
      (own) =>
        own.state === 'active' &&
        own.account.subscriptions.every((other) => other === own || (stepped.has(other) && other.state === 'expired')),
    );

  /** The simulator runs in this process, so no request can come between a change and its record. */
  function record(account: string): void {
    const history = histories.get(account) ?? [];
    const truth = site.truth(account);
    if (!isDeepStrictEqual(truth, history.at(-1)?.truth))
      histories.set(account, [...history, { at: Date.now(), truth }]);
  }

  const takeNotifications = (): Outgoing[] =>
    site.takeNotifications().map((each) => ({ ...each, provider: 'recurly' }));

  function change(account: string, make: () => unknown): Outgoing[] {
    make();
    // Paying or failing a shared invoice changes every account on it.
    const changed = FAMILY.includes(account) ? FAMILY.filter((code) => site.account(code)) : [account];
    changed.forEach(record);
    return takeNotifications();
  }

  function newAccount(): string {
    const number = accounts.length + 1;
    const code = random() < 0.3 ? `Customer+${number}@example.com` : `account-${number}`;
    accounts.push(code);
    return code;
  }

  const someAccount = (): string => (accounts.length > 0 && random() < 0.35 ? pick(accounts, random) : newAccount());

  function subscribe(order: Purchase): Subscription {
    counts.subscriptions++;
    return site.subscribe({ plan: pick(PLANS, random), quantity: pick([1, 1, 3], random), ...order });
  }

  function buy(account: string): Outgoing[] {
    const terms = [{}, {}, {}, { declined: true }, { trialSeconds: DAY_SECONDS }, { startsInSeconds: DAY_SECONDS }];
    return change(account, () => stepped.add(subscribe({ account, ...pick(terms, random) })));
  }

  function buyTwo(account: string): Outgoing[] {
    counts.subscriptions += 2;
    return change(account, () => {
      for (const each of site.subscribeTogether({ account, plans: ['basic', 'pro'] })) stepped.add(each);
    });
  }

  /** The subscription has one deadline within the run. It takes no steps, since the legal steps would depend on the time. */
  function buyWithDeadline(account: string): Outgoing[] {
    const seconds = 5 + Math.floor(random() * 10);
    const terms = [
      { periodSeconds: seconds, autoRenew: false },
      { trialSeconds: seconds },
      { startsInSeconds: seconds },
    ];
    withDeadline.add(account);
    lastDeadline = Math.max(lastDeadline, Date.now() + (seconds + 1) * 1000);
    return change(account, () => subscribe({ account, ...pick(terms, random) }));
  }

  /** The new subscription comes first, so the account is never without access. */
  function replace(code: string, end: () => void): Outgoing[] {
    counts.replacements++;
    if (random() < 0.3) buyInApp({ account: code });
    else stepped.add(subscribe({ account: code }));
    const ofReplacement = takeNotifications().map((each) => ({ ...each, ofReplacement: true }));
    return [...ofReplacement, ...change(code, end)];
  }

  function buyInApp(order: AppPurchase): void {
    counts.subscriptions++;
    counts.inApps++;
    apps.buy(order);
  }

  function stepInApp(): Outgoing[] {
    const roll = random();
    if (roll < 0.2 || apps.paying().length === 0) {
      const account = someAccount();
      return change(account, () => buyInApp({ account, trialSeconds: pick([0, 0, DAY_SECONDS], random) }));
    }
    const subscription = pick(roll < 0.35 ? apps.paying() : apps.bought.slice(roll < 0.65 ? -3 : 0), random);
    const code = String(subscription.account?.code);
    if (roll < 0.35) return replace(code, () => site.appStores.take('expire', subscription.uuid));
    return change(code, () => apps.live(subscription));
  }

  function live({ uuid, account, state }: Subscription): Outgoing[] {
    const roll = random();
    return change(account.code, () => {
      // Recurly would not go on invoicing a closed parent, as the simulator does.
      if (roll < 0.04 && account.closedAt === null && account.code !== PARENT) site.closeAccount(account.code);
      else if (roll < 0.08 && state === 'active')
        site.change(uuid, { plan: pick(PLANS, random), periodSeconds: pick([30, 365], random) * DAY_SECONDS });
      else {
        if (roll > 0.94) site.giveFreePeriod(uuid);
        liveOneStep(site, uuid, random);
      }
    });
  }

  /** Gives each child a subscription that can renew, and then renews those on one invoice or takes a step of one. */
  function stepInFamily(): Outgoing[] {
    const renewing = (code: string): Subscription | undefined =>
      alive().findLast(({ account, uuid }) => account.code === code && site.legalSteps(uuid).includes('renew'));
    const lacking = CHILDREN.find((code) => !renewing(code));
    if (lacking) return change(lacking, () => stepped.add(subscribe({ account: lacking, billTo: PARENT })));
    const due = CHILDREN.flatMap((code) => renewing(code) ?? []);
    if (random() < 0.5) return live(pick(due, random));
    const uuids = due.map(({ uuid }) => uuid) as [string, ...string[]];
    return change(PARENT, () => site.renewTogether(uuids, { declined: random() < 0.6 }));
  }

  function step(): Outgoing[] {
    if (random() < 0.1) return stepInFamily();
    if (random() < APP_SHARE_OF_STEPS) return stepInApp();
    const roll = random();
    if (roll < 0.1 || alive().length === 0) return buy(someAccount());
    if (roll < 0.12) return buyTwo(someAccount());
    if (roll < 0.17) return buyWithDeadline(someAccount());
    if (roll < 0.35) {
      const { uuid, account } = pick(soleSubscriptions().length > 0 ? soleSubscriptions() : alive(), random);
      return replace(account.code, () => site.expire(uuid));
    }
    // The latest few get more than their share, so that changes overtake each other.
    return live(pick(alive().slice(roll < 0.65 ? -3 : 0), random));
  }

  function burst(notifications: number): Outgoing[] {
    const made: Outgoing[] = [];
    for (const due = shuffled(alive(), random); made.length < notifications;) {
      const next = random() < 0.85 ? due.pop() : undefined;
      if (!next) made.push(...step());
      else if (site.legalSteps(next.uuid).includes('renew'))
        made.push(...change(next.account.code, () => site.renew(next.uuid, { declined: random() < 0.15 })));
    }
    return made;
  }

  function scripted(account: string): Scripted {
    let [uuid, id] = ['', ''];
    return {
      beforeStart: () => [],
      start() {
        counts.subscriptions++;
        return change(account, () => ({ uuid, id } = site.subscribe({ account, plan: 'pro' })));
      },
      end: () => change(account, () => site.expire(uuid)),
      refund: () => change(account, () => site.refund(uuid)),
      identifiers: () => ({ subscription: uuid, others: [id] }),
    };
  }

  const agoSeconds = 10 * DAY_SECONDS;
  for (let count = 0; count < EARLY.live - 2; count++) {
    const account = someAccount();
    change(account, () => stepped.add(subscribe({ account, agoSeconds, declined: random() < 0.25 })));
  }
  change(PARENT, () => {
    stepped.add(subscribe({ account: PARENT, agoSeconds }));
    stepped.add(subscribe({ account: CHILDREN[0], billTo: PARENT, agoSeconds, declined: true }));
  });
  for (let count = 0; count < EARLY.inApps; count++) {
    const account = someAccount();
    change(account, () => buyInApp({ account, agoSeconds }));
  }
  for (let count = 0; count < EARLY.expired; count++) {
    // Some payers had another subscription before, which by itself says "no".
    const account = random() < 0.1 ? pick(accounts, random) : `former-${count}`;
    change(account, () => site.expire(subscribe({ account, agoSeconds }).uuid));
  }

  return {
    histories,
    counts,
    accounts,
    parents: new Map(CHILDREN.map((child) => [child, PARENT])),
    step,
    scripted,
    burst,
    tick() {
      site.tick();
      withDeadline.forEach(record);
      return takeNotifications();
    },
    lastDeadline: () => lastDeadline,
  };
}
