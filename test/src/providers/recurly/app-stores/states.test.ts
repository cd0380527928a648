import assert from 'node:assert/strict';
import { createRandom, pick, shuffled } from '../../../../../src/dev/fake-providers/random.js';
import { readRecurlyStatus } from '../../../../../src/providers/recurly/status.js';
import { needsAttention } from '../../../../../src/server/api/attention.js';
import { readStatus } from '../../../../../src/server/api/status.js';
import { timeline } from '../../../../../src/store/schema.js';
import { assertTruth } from '../../../../support/api.js';
import { DAY, useAppStores } from './worker.js';

describe('an app-store subscription', () => {
  const { worker, install, deliver, handle, fetch, refresh, access, events } = useAppStores();
  const subscribe = (order = {}) => worker.site.appStores.subscribe({ account: 'acme', ...order });
  const take = (step, { uuid }) => (worker.site.appStores.take(step, uuid), deliver());
  const attention = async () => needsAttention(await readStatus(worker.db, worker.sealer)).join();
  afterEach(() => (worker.policy.graceMs = null));

  for (const [seed, mode] of [
    [1, 'sandbox'],
    [2, 'production'],
  ]) {
    it(`agrees with the store through random lives, on a ${mode} site (seed ${seed})`, async () => {
      const { site } = worker;
      const random = createRandom(seed);
      if (mode === 'production') site.goLive();
      site.appStores.setPlan('unassigned', null);
      worker.policy.graceMs = pick([1, 1000 * DAY * 1000], random);
      await install();
      const product = () => pick(['basic', 'pro', 'unassigned'], random);
      const seen = new Set();
      for (let n = 0; n < 6; n++) {
        const account = `account-${n}`;
        const store = pick(['apple', 'google'], random);
        const bought = subscribe({
          account,
          store,
          product: product(),
          test: n === 0,
          trialSeconds: n === 1 ? DAY : 0,
        });
        for (let round = 0; round < 10; round++) {
          const sent = site.takeNotifications().filter(({ type }) => type.startsWith('external_'));
          if (random() < 0.2) await (random() < 0.5 ? refresh(account) : fetch(bought.uuid));
          else for (const each of shuffled(sent, random)) await handle(each);
          const document = await access(account);
          assertTruth(document, site.truth(account));
          assert.equal(document.subscriptions[0].appStore, store);
          seen.add(bought.phase);
          do {
            if (bought.phase === 'paid' && random() < 0.1) site.appStores.change(bought.uuid, { product: product() });
            else site.appStores.take(pick(site.appStores.legalSteps(bought.uuid), random), bought.uuid);
          } while (random() < 0.3);
        }
      }
      assert.deepEqual([...seen].sort(), ['canceled', 'expired', 'grace', 'on_hold', 'paid', 'paused', 'refunded']);
    });
  }

  it('sends an event and writes a sentence for each change', async () => {
    await install();
    const bought = subscribe({ store: 'google' });
    await deliver();
    for (const step of [
      'renew',
      'extend',
      'cancel',
      'reactivate',
      'failWithGrace',
      'endGrace',
      'expire',
      'resubscribe',
      'refund',
    ])
      await take(step, bought);
    const entries = await worker.db.select().from(timeline).orderBy(timeline.position);
    assert.deepEqual(
      entries.map(
        ({ type, summary }) => `${type.slice(13)}: ${summary.replace(/\d+ \w+ \d{4} at \d\d:\d\d UTC/, '…')}`,
      ),
      [
        'started: Started on pro, through Google Play',
        'renewed: Renewed until …',
        'changed: Active; renews …',
        'canceled: Canceled; runs until …',
        'reactivated: Reactivated',
        'past_due: The renewal failed; Google Play is retrying, within its grace period',
        'changed: The renewal failed; Google Play is retrying, outside its grace period',
        'expired: Expired …; it was not paid for',
        'reactivated: Reactivated',
        'expired: Expired …; Google Play ended it early, as it does after a refund',
      ],
    );
    const answers = (await events()).filter(({ type }) => type === 'access.changed').map(({ data }) => data.access);
    assert.deepEqual(answers, [true, false, true, false]);
    assert.ok(Date.parse((await access()).subscriptions[0].endedAt) <= Date.now());
  });

  it('has an end of access only once it is canceled', async () => {
    await install();
    const bought = subscribe();
    await deliver();
    const [{ accessEndsAt, periodEndsAt }] = (await access()).subscriptions;
    await take('cancel', bought);
    assert.deepEqual([accessEndsAt, (await access()).subscriptions[0].accessEndsAt], [null, periodEndsAt]);
  });

  it('keeps its last answer in a state that billhook does not know, and shows in status', async () => {
    const { uuid } = subscribe();
    await install();
    worker.site.appStores.showState(uuid, 'suspended');
    await worker.sweep.appStores(await worker.sweep.chooseRange());
    assert.match(await attention(), /1 notification failed/);
    await refresh('acme');
    const [{ failure }] = await take('expire', { uuid });
    assert.match(failure, /a state that billhook does not know, "suspended"/);
    assert.equal((await access()).access, true);
  });

  for (const [showsUnassignedProduct, named] of [
    [true, 'com.example.new'],
    [false, '(unassigned)'],
  ]) {
    it(`gives access with no plan until its product has one, and status names ${named}`, async () => {
      worker.site.appStores.configure({ showsUnassignedProduct });
      worker.site.appStores.setPlan('new', null);
      await install();
      subscribe({ product: 'new' });
      await deliver();
      assert.deepEqual([(await access()).access, (await access()).plans], [true, []]);
      assert.ok((await attention()).includes(`with no plan: ${named}.`));

      worker.site.appStores.setPlan('new', 'team');
      await refresh('acme');
      assert.deepEqual(
        [(await access()).plans, (await readRecurlyStatus(worker.db)).appStores.productsWithoutPlan],
        [['team'], []],
      );
    });
  }

  it('is found by the uuid in an XML or wrapped body, and by a notice of an incorrect account', async () => {
    await install();
    const [first, second] = [subscribe(), subscribe()];
    const bodies = [
      { new_external_subscription_notification: { external_subscription: { id: first.uuid } } },
      {
        object_type: 'incorrect_account_notice',
        event_type: 'resubscribed_incorrect_account',
        external_subscription_id: second.id,
      },
    ];
    for (const [n, body] of bodies.entries()) await handle({ id: `event-${n}`, body: JSON.stringify(body) });
    assertTruth(await access(), worker.site.truth('acme'));
  });

  it('is no error while it has no account', async () => {
    const { uuid } = subscribe({ account: null });
    const [{ state, account }] = await deliver();
    await install();
    assert.deepEqual([state, account, await attention()], ['done', null, '']);
    worker.site.appStores.move(uuid, 'acme');
    await refresh('acme');
    assert.equal((await access()).access, true);
  });
});
