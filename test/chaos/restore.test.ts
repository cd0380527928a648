import assert from 'node:assert/strict';
import { active, moment, NOTIFICATION, truth } from './observations.js';
import {
  assertOnly,
  at,
  checked,
  event,
  forwarded,
  iso,
  judge,
  read,
  reported,
  restored,
  told,
} from './observations.js';

const paying = checked(2, active);
const first = told(2, active);

/** The receiver got `lost` and `kept`, and the restore took `lost` from the store. */
const losing = (lost, kept = []) => ({
  restore: restored({ events: lost }),
  published: [forwarded, first, ...kept],
  offered: [forwarded, first, ...lost, ...kept],
  accepted: [forwarded, first, ...lost, ...kept],
});

describe('the chaos oracle, after a restore', () => {
  it("excuses a notification of Recurly's that only the replaced database had, and no other", () => {
    const missing = (id, lost) => ({
      acknowledged: [{ id, sentAt: at(15) }],
      restore: restored({ notifications: [lost] }),
    });
    assert.deepEqual(judge(missing('n2', 'recurly:notification:n2')), []);
    assertOnly('notification', /n2 .* recorded 0 times/, missing('n2', NOTIFICATION));
    assertOnly('notification', /n2 .* recorded 0 times/, missing('n2', 'rebatepay:notification:n2'));
  });

  it('lets a lost change be reported again, but not a change that the backup had', () => {
    const [before, after] = [15, 25].map((second) => reported('started', second, active));
    assert.deepEqual(judge(losing([before], [after])), []);
    assertOnly('reported twice', /repeats the subscription.started/, losing([], [before, after]));
  });

  it('catches a change that was reported twice before the restore', () => {
    const twice = [14, 15].map((second) => reported('started', second, active));
    assertOnly('reported twice', /repeats the subscription.started/, losing(twice));
  });

  it('lets the recovery announce an account again, but nothing after it', () => {
    assert.deepEqual(judge(losing([], [told(25, active)])), []);
    assertOnly('reported twice', /repeats the access.changed/, losing([], [told(31, active)]));
  });

  it('expects a notification that is forwarded again to keep its id', () => {
    const before = { id: 'evt_a', type: 'rebatepay.payment.failed', timestamp: iso(15), data: { id: 'n2' } };
    const again = { ...before, timestamp: iso(25) };
    assert.deepEqual(judge(losing([before], [again])), []);
    assertOnly('two ids', /n2 came as/, losing([before], [{ ...again, id: 'evt_b' }]));
    assertOnly('two ids', /2 different bodies/, losing([before], [{ ...again, data: { id: 'n3' } }]));
  });

  describe('on overrides', () => {
    const block = { access: false, plan: null, until: null, reason: 'block 1' };
    const blocked = { ...paying, access: false, plans: [], override: block };
    const request = (override, second) => ({
      account: 'acme',
      override,
      askedAt: at(second),
      confirmedAt: at(second + 1),
    });
    const lostBlock = event('access.changed', 15, blocked);

    it('expects a block that is newer than the backup to be lost', () => {
      const run = { ...losing([lostBlock], [told(25, active)]), overrides: [request(block, 14)] };
      assert.deepEqual(judge({ ...run, reads: [read(16, blocked), read(21, paying)] }), []);
      assertOnly('override', /"block 1", which was not in force/, { ...run, reads: [read(21, blocked)] });
    });

    it('expects the block in the backup to come back, although it was cleared since', () => {
      const run = {
        ...losing(
          [told(15, active)],
          [5, 25].map((second) => event('access.changed', second, blocked)),
        ),
        overrides: [request(block, 4), request(null, 14)],
        answers: new Map([['acme', blocked]]),
      };
      assert.deepEqual(judge(run), []);
      assertOnly('override', /no override, which was not in force/, { ...run, reads: [read(21, paying)] });
    });

    it('catches a receiver that still holds a lost block', () => {
      assertOnly('receiver', /has {"access":false/, { ...losing([lostBlock]), overrides: [request(block, 14)] });
    });

    it('lets the receiver keep a lost grant only if the store never had the account otherwise', () => {
      const grant = { access: true, plan: 'gift', until: null, reason: 'grant 1' };
      const granted = event('access.changed', 15, { ...truth(), access: true, plans: ['gift'], override: grant });
      const run = {
        restore: restored({ events: [granted] }),
        events: [granted],
        histories: new Map(),
        answers: new Map([['acme', truth()]]),
      };
      assert.deepEqual(judge({ ...run, overrides: [request(grant, 14)] }), []);
      const overrides = [request(grant, 4), request(null, 6), request(grant, 14)];
      assertOnly('receiver', /has {"access":true/, { ...run, overrides });
    });
  });

  it('catches a payer who is denied when a grant from before the payment lapses', () => {
    const grant = { access: true, plan: 'gift', until: iso(22), reason: 'grant 1' };
    const granted = (second, answer) =>
      event('access.changed', second, { ...answer, access: true, plans: ['gift', ...answer.plans], override: grant });
    const lost = granted(16, checked(15, active));
    const run = (...afterwards) => ({
      history: [moment(15.5, active)],
      overrides: [{ account: 'acme', override: grant, askedAt: at(4), confirmedAt: at(6) }],
      restore: restored({ events: [lost] }),
      events: [granted(5, truth()), ...afterwards],
    });
    assert.deepEqual(judge(run(told(25, active))), []);
    const denied = event('access.changed', 22, truth());
    assertOnly('lost access', /acme was told "no access" by an event/, run(denied, told(25, active)));
  });
});
