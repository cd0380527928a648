import assert from 'node:assert/strict';
import { lookUp } from '../../../../src/providers/recurly/look-up.js';
import { reduceBody } from '../../../../src/providers/recurly/webhook/reduce.js';
import { updateInstallation } from '../../../../src/store/installation.js';
import { noon, policy, useSite } from './follow.js';

describe('a payment notification from Recurly', () => {
  const follower = useSite();
  beforeEach(() => updateInstallation(follower.db, { siteId: follower.site.id }));

  async function resolve(body) {
    const { db, sealer, reader } = follower;
    const notification = { ...reduceBody(Buffer.from(body)), provider: 'recurly', id: 'notification' };
    const found = await lookUp({ db, sealer, policy, recurly: { reader: async () => reader } }, notification);
    return { ...found, data: JSON.parse(found.data) };
  }
  const resolveLatest = () => resolve(follower.site.takeNotifications().at(-1).body);

  it('records a voided payment of 40 as -40, at the time of the void', async () => {
    const { uuid } = follower.site.subscribe({ account: 'voided', quantity: 2 });
    follower.site.setClock(noon('01-02'));
    follower.site.voidPayment(uuid);
    const { entries, data } = await resolveLatest();
    assert.deepEqual(
      entries.map(({ type, amount, at, summary }) => [type, amount, at / 1000, summary]),
      [['payment.voided', -40, noon('01-02'), 'Voided payment of USD 40.00 for invoice 1001']],
    );
    assert.equal(data.amount, -40);
  });

  it('forwards a payment as 40 although it has been voided since', async () => {
    const { uuid } = follower.site.subscribe({ account: 'late', quantity: 2 });
    const succeeded = follower.site.takeNotifications().find(({ type }) => type === 'payment.succeeded');
    follower.site.voidPayment(uuid);
    assert.equal((await resolve(succeeded.body)).data.amount, 40);
  });

  for (const [has, fields] of [
    ['only its uuid', ({ uuid }) => ({ uuid })],
    ['its uuid as its id', ({ uuid }) => ({ id: uuid })],
    ['its uuid and its short id', ({ id, uuid }) => ({ id, uuid })],
  ]) {
    it(`finds a wrapped payment that has ${has}`, async () => {
      const { uuid, invoices } = follower.site.subscribe({ account: 'wrapped' });
      const transaction = fields(invoices[0].transactions[0]);
      const { failure, subscriptions, data } = await resolve(
        JSON.stringify({ successful_payment_notification: { transaction } }),
      );
      assert.deepEqual([failure, subscriptions, data.amount], [undefined, [uuid], 20]);
    });
  }

  it('forwards a declined transaction that has no account', async () => {
    follower.site.declineSignup();
    const { failure, entries, data } = await resolveLatest();
    assert.deepEqual([failure, entries, data.account, data.amount], [undefined, [], null, 20]);
  });
});
