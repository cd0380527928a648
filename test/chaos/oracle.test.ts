import assert from 'node:assert/strict';
import { active, canceled, expired, paused, replacement, truth, moment, iso, NOTIFICATION } from './observations.js';
import { assertOnly, checked, forwarded, judge, read, reported, told, toldOfBoth } from './observations.js';

describe('the chaos oracle', () => {
  it('finds nothing in a run whose events came late, twice and out of order', () => {
    const history = [moment(1, active), moment(5, paused), moment(6, active)];
    const events = [told(30, active), told(2, active), told(20, paused, 5), told(2, active), forwarded];
    assert.deepEqual(judge({ history, events }), []);
  });

  describe('on notifications', () => {
    const record = { id: NOTIFICATION, state: 'done', failure: null };

    it('catches an acknowledged one that was not recorded', () => {
      assertOnly('notification', /n1 .* recorded 0 times/, { recorded: [] });
    });

    it('catches one recorded twice', () => {
      assertOnly('notification', /recorded 2 times/, { recorded: [record, { ...record, id: `${NOTIFICATION}:2` }] });
    });

    it('catches one that was given up on', () => {
      assertOnly('notification', /failed: No invoice/, {
        recorded: [{ ...record, state: 'failed', failure: 'No invoice' }],
      });
    });

    it('catches one that was never forwarded', () => {
      assertOnly(
        'notification',
        /never forwarded/,
        Object.fromEntries(['published', 'offered', 'accepted'].map((list) => [list, [told(2, active)]])),
      );
    });
  });

  describe('on deliveries', () => {
    it('catches an event that never reached the receiver', () => {
      const sent = { offered: [told(2, active)], accepted: [told(2, active)] };
      assertOnly('delivery', /evt_forwarded .* never reached the receiver/, sent);
    });

    it('catches an event that was sent, and that the store has lost', () => {
      assertOnly('delivery', /does not list it/, { published: [forwarded] });
    });

    it('catches a repeat among the events that the API lists', () => {
      const published = [forwarded, told(2, active), reported('renewed', 3, active), reported('renewed', 4, active)];
      assertOnly('reported twice', /repeats the subscription.renewed/, { published, accepted: published });
    });
  });

  describe('on answers', () => {
    it('catches a wrong status, even where access is right', () => {
      assertOnly('answer', /canceled.*should have.*active/, { answers: new Map([['acme', truth(canceled)]]) });
    });

    it('catches an account that billhook does not know', () => {
      assertOnly('answer', /acme has {"access":false/, { answers: new Map() });
    });
  });

  describe('on the receiver', () => {
    it('catches an expiry that it refused and was never sent again', () => {
      const history = [moment(1, active), moment(5, expired)];
      const events = [told(2, active), told(6, expired)];
      const violations = judge({ history, events, accepted: [forwarded, events[0]] });
      assert.deepEqual(violations.map(({ kind }) => kind).sort(), ['delivery', 'receiver']);
      assert.match(violations.find(({ kind }) => kind === 'receiver').detail, /has {"access":true/);
    });

    it('catches a wrong number of seats', () => {
      assertOnly('receiver', /5 pro.*1 pro/, { events: [told(2, { ...active, quantity: 5 })] });
    });

    it('catches a new subscriber that it was never told of', () => {
      assertOnly('receiver', /has {"access":false/, { events: [] });
    });

    it('expects no event for an earlier subscriber, until something changes', () => {
      assert.deepEqual(judge({ history: [moment(-9, active)], events: [] }), []);
      assertOnly('receiver', /has {"access":true/, { history: [moment(-9, active), moment(5, expired)], events: [] });
    });
  });

  describe('on ids', () => {
    for (const twin of [told(2, active), reported('started', 2, active), forwarded]) {
      it(`catches ${twin.type} under two ids`, () => {
        assertOnly('two ids', /and evt_other/, { events: [told(2, active), twin, { ...twin, id: 'evt_other' }] });
      });
    }

    it('catches two events under one id', () => {
      const events = [told(2, active), { ...forwarded, type: 'recurly.payment.succeeded' }];
      assertOnly('two ids', /2 different bodies/, { events });
    });

    it('lets two subscriptions start in one commit', () => {
      const events = [
        told(2, active),
        reported('started', 2, active),
        { ...reported('started', 2, replacement), id: 'b' },
      ];
      assert.deepEqual(judge({ events }), []);
    });
  });

  describe('on changes reported twice', () => {
    it('catches a renewal that comes again under a later sequence', () => {
      const events = [told(2, active), reported('renewed', 3, active), reported('renewed', 4, active)];
      assertOnly('reported twice', /repeats the subscription.renewed/, { events });
    });

    it('lets two periods each have their renewal', () => {
      const renewals = [3, 4].map((second) => reported('renewed', second, { ...active, periodEndsAt: iso(second) }));
      assert.deepEqual(judge({ events: [told(2, active), ...renewals] }), []);
    });

    it('catches an access.changed that changes nothing', () => {
      assertOnly('reported twice', /repeats the access.changed/, { events: [told(2, active), told(3, active)] });
    });

    it('catches a cancellation that comes round again, unless it happened again', () => {
      const history = [moment(1, active), moment(3, canceled)];
      const changes = [
        reported('canceled', 4, canceled),
        reported('reactivated', 6, active),
        reported('canceled', 8, canceled),
      ];
      const events = [told(2, active), ...changes];
      assertOnly('reported twice', /canceled came 2 times, and happened 1/, { history, events });
      assert.deepEqual(judge({ history: [...history, moment(5, active), moment(7, canceled)], events }), []);
    });
  });

  describe('on lost access', () => {
    const replaced = moment(5, expired, replacement);
    const lockedOut = [told(6, expired), toldOfBoth(9)];

    it('catches a lock-out between a subscription and its replacement, though access came back', () => {
      const events = [told(2, active), ...lockedOut];
      assertOnly('lost access', /acme was told "no access"/, { history: [moment(1, active), replaced], events });
    });

    it('catches it where it is the first that the receiver hears of the account', () => {
      for (const since of [-9, 1])
        assertOnly('lost access', /acme/, { history: [moment(since, active), replaced], events: lockedOut });
    });

    it('takes no excuse from a pause that was over before the last "yes" was read', () => {
      const history = [moment(1, active), moment(2, paused), moment(3, active), replaced];
      assertOnly('lost access', /acme/, { history, events: [told(4, active), ...lockedOut] });
    });

    it('takes no excuse from an expiry that came only afterwards', () => {
      const history = [moment(1, active), moment(8, expired)];
      assertOnly('lost access', /acme/, { history, events: [told(2, active), told(6, expired)] });
    });

    it('catches a payer from before the installation who is told no during the import', () => {
      const early = { history: [moment(-9, active)], events: [] };
      assertOnly('lost access', /acme was told "no access" by a read/, { ...early, reads: [read(3, truth())] });
    });

    it('catches a payer who is told no while only a former subscription is imported', () => {
      const early = { history: [moment(-20, expired), moment(-9, expired, replacement)], events: [] };
      assertOnly('lost access', /by a read/, { ...early, reads: [read(3, checked(2, expired))] });
    });

    it('lets a new subscriber be unknown, until a read has said yes', () => {
      assert.deepEqual(judge({ reads: [read(2, truth()), read(3, checked(2, active))] }), []);
      assertOnly('lost access', /by a read/, { reads: [read(3, checked(2, active)), read(4, truth())] });
    });

    it('lets a slow read end after a newer one', () => {
      assert.deepEqual(judge({ reads: [read(3, checked(2, active)), read(1, truth(), 4)] }), []);
    });

    it('allows a pause that fell between the reading of a "yes" and its commit', () => {
      const history = [moment(1, active), moment(3, paused), moment(4, active)];
      assert.deepEqual(judge({ history, events: [told(5, active, 2), told(6, paused, 3), told(7, active)] }), []);
    });
  });
});
