import assert from 'node:assert/strict';
import { changesBetween } from '../../../../src/billing/changes.js';
import { evaluate } from '../../../../src/billing/evaluate.js';
import { createRandom, pick } from '../../../../src/simulator/random.js';
import { saveInvoices } from '../../../../src/store/invoices.js';
import { DAY, policy, useSite } from './follow.js';

const LIVES = 14;
const ROUNDS = 18;
const GRACE = { graceSeconds: 3 * DAY };

describe('random billing histories, with grace on', () => {
  const follower = useSite();

  /** One thing that the customer or the merchant does, if it can be done. */
  function act(site, subscription, random) {
    const { uuid, account, trialEndsAt, periodStartedAt, periodEndsAt, periodSeconds } = subscription;
    const declined = random() < 0.4 && !(trialEndsAt > site.now());
    // Once its period is over, Recurly's data cannot tell a full-price change after a postponement from a new term.
    const prorate = random() < 0.7 || periodEndsAt - periodStartedAt !== periodSeconds;
    const [step, options] = pick(
      [
        ['change', { plan: pick(['basic', 'pro', 'max'], random), quantity: pick([1, 2], random), declined, prorate }],
        ['change', { addOns: [{ code: 'sso', quantity: 1 }], declined, prorate }],
        [
          'change',
          { plan: `every-${site.now()}`, periodSeconds: periodSeconds === 20 * DAY ? 45 * DAY : 20 * DAY, declined },
        ],
        ['failDunning', { expire: random() < 0.05 }],
        ['failDunning', { expire: false }],
        ...['pay', 'writeOff', 'retryByDirectDebit', 'postpone', 'refund', 'reactivate'].map((name) => [name]),
        [pick(['cancel', 'schedulePause', 'voidPayment', 'chargeback'], random)],
      ],
      random,
    );
    if (random() < 0.1) site.giveFreePeriod(uuid);
    subscription.declinesNext = random() < 0.5;
    const closes = random() < (site.truth(account.code, GRACE).access ? 0.01 : 0.15);
    if (closes && account.closedAt === null) site.closeAccount(account.code);
    else if (site.legalSteps(uuid).includes(step)) site[step](uuid, options);
  }

  /** Steps a day at a time, so that each renewal is billed on its date. */
  function passDays(site, days) {
    for (let day = 0; day < days; day++) {
      site.setClock(site.now() + DAY);
      site.tick();
    }
    site.setClock(site.now() + 600);
  }

  /** Webhooks may all be lost, but a reconcile hears of every invoice that can be unpaid. */
  function hearOfDebts(lives) {
    const debts = lives.flatMap(({ id, invoices }) =>
      invoices
        .filter(({ state }) => ['past_due', 'processing', 'failed'].includes(state))
        .map((invoice) => ({ ...invoice, subscriptionShortIds: [id] })),
    );
    return saveInvoices(
      follower,
      'recurly',
      debts.map(({ id, number, account, subscriptionShortIds, createdAt }) => ({
        id,
        number: String(number),
        account: account.code,
        subscriptionShortIds,
        createdAt: new Date(createdAt * 1000),
      })),
    );
  }

  const paymentsOf = ({ invoices }) => invoices.filter(({ state, total }) => state === 'paid' && total > 0).length;

  for (const [seed, legacy, failInvoice] of [
    [1, false, true],
    [2, false, false],
    [3, true, true],
    [4, true, false],
  ]) {
    const where = `${legacy ? 'a legacy site' : 'a site'} whose dunning ${failInvoice ? 'fails' : 'leaves'} invoices`;
    it(`gives the simulator's answer, and recovers only by a payment, on ${where} (seed ${seed})`, async () => {
      const { site } = follower;
      const random = createRandom(seed);
      if (legacy) site.useLegacyInvoices();
      site.setDunning({ failInvoice });
      const lives = Array.from({ length: LIVES }, (_, n) =>
        site.subscribe({
          account: `life-${seed}-${n}`,
          periodSeconds: 20 * DAY,
          ...pick([{}, {}, {}, { boleto: true }, { trialSeconds: 10 * DAY }, { manual: true }], random),
        }),
      );
      const seen = new Map();
      const answers = new Set();

      for (let round = 0; round < ROUNDS; round++) {
        passDays(site, pick([1, 2, 4, 7], random));
        for (const subscription of lives) act(site, subscription, random);
        await hearOfDebts(lives);
        const fetched = lives.filter(() => random() < 0.6);
        const snapshots = await Promise.all(fetched.map((subscription) => follower.fetch(subscription)));

        for (const [index, life] of fetched.entries()) {
          const snapshot = snapshots[index];
          const now = { snapshot, subscription: evaluate(snapshot, policy), payments: paymentsOf(life) };
          const [truth] = site.truth(life.account.code, GRACE).subscriptions;
          const { status, access } = now.subscription;
          const label = `${life.account.code} in round ${round}: ${JSON.stringify(snapshot)}`;
          assert.deepEqual([status, access], [truth.status, truth.access], label);

          const before = seen.get(life);
          if (before && changesBetween(before, now).includes('recovered'))
            assert.ok(now.payments > before.payments, label);
          seen.set(life, now);
          answers.add(`${status} ${access}`);
        }
      }
      for (const answer of ['active true', 'past_due true', 'past_due false', 'canceled true', 'canceled false'])
        assert.ok(answers.has(answer), `no history came to "${answer}"`);
    });
  }
});
