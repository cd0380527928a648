import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { changesBetween } from '../../../../src/billing/changes.js';
import { evaluate } from '../../../../src/billing/evaluate.js';
import { precedesPaidPeriod } from '../../../../src/billing/invoices.js';
import { createRandom, pick } from '../../../../src/dev/fake-providers/random.js';
import { commitSnapshots } from '../../../../src/store/commit-snapshots.js';
import { saveInvoices } from '../../../../src/store/invoices.js';
import { DAY, policy, useSite } from './follow.js';

const LIVES = 14;
const ROUNDS = 18;
const GRACE = { graceSeconds: 3 * DAY };
const ORDERS = [
  {},
  {},
  { paysBy: 'boleto' },
  { paysBy: 'upi_autopay' },
  { trialSeconds: 10 * DAY },
  { manual: true },
  { manual: true },
];
const TO_REACH = [
  'active true',
  'past_due true',
  'past_due false',
  'canceled true',
  'canceled false',
  'failed by Recurly',
  'paid in part',
  'unpaid behind a paid period',
];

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
        ['pay', { only: pick(['oldest', 'latest', 'latest'], random) }],
        ['payPart', { by: pick(['payment', 'credit'], random) }],
        ['failPayment'],
        ...['pay', 'writeOff', 'retryByDirectDebit', 'postpone', 'refund', 'reactivate'].map((name) => [name]),
        [pick(['cancel', 'schedulePause', 'voidPayment', 'chargeback'], random)],
      ],
      random,
    );
    if (random() < 0.1) site.giveFreePeriod(uuid);
    const isBehind =
      subscription.manual &&
      subscription.invoices.filter(({ state }) => state === 'past_due' || state === 'pending').length > 1;
    if (isBehind && random() < 0.3) site.pay(uuid, { only: 'latest' });
    if (random() < 0.04) site.setCollection(uuid, subscription.manual ? 'automatic' : 'manual');
    if (random() < 0.2 && subscription.state === 'active')
      site.scheduleChange(uuid, { addOns: pick([[], [{ code: 'sso', quantity: 2 }]], random) });
    subscription.declinesNext = random() < 0.5;
    const closes = random() < (site.truth(account.code, GRACE).access ? 0.01 : 0.15);
    // Recurly has failed a Boleto by the time that it runs out, which leaves nothing for a person to write off.
    const hasRunOut = ({ state, manual, createdAt }) =>
      account.paysBy === 'boleto' &&
      !manual &&
      ['past_due', 'processing'].includes(state) &&
      site.now() - createdAt >= 10 * DAY;
    if (step === 'writeOff' && subscription.invoices.some(hasRunOut)) site.failPayment(uuid);
    else if (closes && account.closedAt === null) site.closeAccount(account.code);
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

  /** Only a reconcile finds a manual invoice that was issued, and followed by a card payment, between two fetches. */
  async function fetchAndReconcile(life) {
    const snapshot = await follower.fetch(life);
    const isMissing = ({ id, manual, state }) =>
      manual && state !== 'paid' && !snapshot.invoices.some((it) => it.id === id);
    return !life.manual && life.invoices.some(isMissing) ? follower.fetch(life, follower.reader, true) : snapshot;
  }

  const paymentsOf = ({ invoices }) => invoices.filter(({ state, total }) => state === 'paid' && total > 0).length;

  for (const [seed, legacy, failInvoice] of [
    [5, false, true],
    [6, false, false],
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
          ...ORDERS[n % ORDERS.length],
        }),
      );
      const seen = new Map();
      const answers = new Set();

      for (let round = 0; round < ROUNDS; round++) {
        passDays(site, pick([1, 2, 4, 7], random));
        for (const subscription of lives) act(site, subscription, random);
        await hearOfDebts(lives);
        const fetched = lives.filter(() => random() < 0.6);
        const snapshots = await Promise.all(fetched.map(fetchAndReconcile));
        const toCommit = snapshots.map((snapshot, n) => ({ account: fetched[n].account.code, snapshot, causes: [] }));
        await commitSnapshots(follower, 'recurly', toCommit);

        for (const [index, life] of fetched.entries()) {
          const snapshot = snapshots[index];
          const now = { snapshot, subscription: evaluate(snapshot, policy), payments: paymentsOf(life) };
          const [truth] = site.truth(life.account.code, GRACE).subscriptions;
          const { status, access, unpaid, pendingChange } = now.subscription;
          const label = `${life.account.code} in round ${round}: ${JSON.stringify(snapshot)}`;
          assert.deepEqual([status, access], [truth.status, truth.access], label);
          assert.deepEqual(unpaid && { invoice: unpaid.invoice, amount: unpaid.amount }, site.unpaid(life.uuid), label);
          assert.deepEqual(pendingChange?.addOns, life.pendingChange?.addOns, label);

          const before = seen.get(life);
          const changes = before ? changesBetween(before, now) : [];
          if (changes.includes('recovered')) assert.ok(now.payments > before.payments && !unpaid, label);
          if (before && !isDeepStrictEqual(before.subscription.unpaid, unpaid)) assert.ok(changes.length > 0, label);
          seen.set(life, now);
          answers.add(`${status} ${access}`);
          const debt = snapshot.invoices.find(({ number }) => number === unpaid?.invoice);
          if (debt?.failed?.by === 'decline') answers.add('failed by Recurly');
          if (debt?.balance) answers.add('paid in part');
          if (debt && precedesPaidPeriod(debt, snapshot.invoices)) answers.add('unpaid behind a paid period');
        }
      }
      for (const answer of TO_REACH) assert.ok(answers.has(answer), `no history came to "${answer}"`);
    });
  }
});
