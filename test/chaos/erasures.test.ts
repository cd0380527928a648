import assert from 'node:assert/strict';
import { active, expired, moment, replacement, truth } from './observations.js';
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

const erasure = {
  account: 'acme',
  subscription: 'old',
  others: ['ann+1@example.org'],
  notifications: ['n1'],
  late: [],
  askedAt: at(10),
  confirmedAt: at(12),
};
const gone = { ...truth(), known: false, sequence: at(11) };
const [lastAccess, lastWord] = [event('access.changed', 11, gone), event('account.erased', 11)];
const sent = [forwarded, told(2, active), told(6, expired), lastAccess, lastWord];

/** The account ends at second 5, and is erased at second 11. */
const erased = {
  history: [moment(1, active), moment(5, expired)],
  erasures: [erasure],
  recorded: [],
  published: [],
  offered: sent,
  accepted: sent,
  answers: new Map([['acme', gone]]),
};
const holding = (text) => ({ ...erased, stored: [{ where: 'the table timeline', text }] });

describe('the chaos oracle, on erasures', () => {
  it('finds nothing where the account is gone, and its events were delivered', () => {
    assert.deepEqual(judge(holding('{"account":"someone else"}')), []);
  });

  for (const [what, text] of Object.entries({ code: 'ACME', 'subscription id': 'old', email: 'ann+1@example.org' })) {
    it(`catches a stored ${what}`, () => {
      assertOnly('erasure', /stays in the table timeline: {"value":/, holding(`{"value":"${text}"}`));
    });
  }

  it('catches an email in an event that the API lists', () => {
    const body = { id: 'evt_body', type: 'rebatepay.refund.failed', data: { id: 'n2', email: 'ann+1@example.org' } };
    assertOnly('erasure', /example.org stays in GET \/v1\/events/, {
      ...erased,
      published: [body],
      accepted: [...sent, body],
    });
  });

  it('catches an answer that still has the subscription', () => {
    const answers = new Map([['acme', { ...truth(expired), sequence: at(11) }]]);
    assertOnly('answer', /old expired.*should have/, { ...erased, answers });
  });

  it('catches an erasure that never finished', () => {
    assertOnly('erasure', /never finished/, { ...erased, erasures: [{ ...erasure, confirmedAt: undefined }] });
  });

  it('catches a receiver that was not told', () => {
    assertOnly('erasure', /account.erased never reached/, { ...erased, accepted: sent.slice(0, -1) });
  });

  it('excuses the undelivered last events of an account that the backup lacks, and of no other', () => {
    const accepted = [forwarded, told(2, active)];
    const lost = { events: [lastAccess, lastWord], accountsInBackup: [] };
    const kinds = (restore) => judge({ ...erased, accepted, restore: restored(restore) }).map(({ kind }) => kind);
    assert.deepEqual(kinds(lost), []);
    assert.deepEqual(kinds({ ...lost, accountsInBackup: ['acme'] }).sort(), ['erasure', 'receiver']);
    assert.deepEqual(kinds({ ...lost, events: [] }).sort(), ['erasure', 'receiver']);
  });

  it('catches a late notification that was not forwarded, unless a restore lost it', () => {
    const run = { ...erased, erasures: [{ ...erasure, late: [{ id: 'n2', type: forwarded.type }] }] };
    assertOnly('erasure', /the late recurly.payment.failed n2 never reached/, run);
    assert.deepEqual(judge({ ...run, restore: restored({ notifications: ['recurly:notification:n2'] }) }), []);
  });

  it('lets the last access.changed come again under a higher sequence only after a restore', () => {
    const again = { ...lastAccess, id: 'evt_again', data: { ...lastAccess.data, sequence: at(25) } };
    const run = { ...erased, offered: [...sent, again], answers: new Map([['acme', again.data]]) };
    assert.deepEqual(judge({ ...run, restore: restored() }), []);
    assertOnly('reported twice', /evt_again repeats/, run);
  });

  it('lets an operator erase again an account whose erasure a restore undid before it was confirmed', () => {
    const again = [event('account.erased', 35), event('access.changed', 35, { ...gone, sequence: at(35) })];
    const run = { ...erased, offered: [...sent, ...again], answers: new Map([['acme', again[1].data]]) };
    assert.deepEqual(judge({ ...run, offered: [...run.offered, told(25, expired)], restore: restored() }), []);
    assertOnly('reported twice', /repeats the account.erased/, { ...run, offered: [...sent, again[0]] });
  });

  it('lets a change be reported again if the restore undid the erasure that removed its event, and only then', () => {
    const reports = [9, 24].map((second) => reported('expired', second, expired));
    const last = event('access.changed', 35, { ...gone, sequence: at(35) });
    const offered = [...sent, ...reports, told(25, expired), last];
    const run = { ...erased, offered, answers: new Map([['acme', last.data]]), restore: restored() };
    assert.deepEqual(judge({ ...run, erasures: [{ ...erasure, confirmedAt: at(35) }] }), []);
    assertOnly('reported twice', /repeats the subscription.expired/, run);
  });

  it('lets a repeat of an erased notification differ in its time only', () => {
    const again = { ...forwarded, timestamp: iso(13) };
    assert.deepEqual(judge({ ...erased, offered: [...sent, again] }), []);
    assertOnly('two ids', /2 different bodies/, { offered: [forwarded, again] });
    const other = { ...again, data: { ...again.data, amount: 1 } };
    assertOnly('two ids', /2 different bodies/, { ...erased, offered: [...sent, other] });
  });

  it("does not excuse another account's missing notification", () => {
    assertOnly('notification', /n3 .* recorded 0 times/, { ...erased, acknowledged: [{ id: 'n3', sentAt: at(1) }] });
  });

  describe('and the sequence', () => {
    const before = read(7, { ...checked(6, expired), sequence: at(6) });

    it('catches a read in which it has fallen, unless a restored store is recovering', () => {
      const fallen = (second) => ({ ...erased, reads: [before, read(second, { ...gone, sequence: 0 })] });
      assert.deepEqual(judge({ ...erased, reads: [before, read(13, gone)] }), []);
      assertOnly('erasure', /sequence fell from \d+ to 0/, fallen(13));
      assert.deepEqual(judge({ ...fallen(25), restore: restored() }), []);
      assertOnly('erasure', /sequence fell/, { ...fallen(31), restore: restored() });
    });

    it("catches a last answer that is behind the account's events", () => {
      const answers = new Map([['acme', { ...gone, sequence: at(6) }]]);
      assertOnly('erasure', /but access.changed .* had/, { ...erased, answers });
    });
  });

  describe('and a new subscription under the same code', () => {
    const returned = told(16, replacement);
    const run = {
      ...holding('{"account":"acme"}'),
      history: [...erased.history, moment(15, expired, replacement)],
      erasures: [{ ...erasure, newSubscription: 'new' }],
      published: [returned],
      offered: [...sent, returned],
      accepted: [...sent, returned],
      answers: new Map([['acme', returned.data]]),
    };

    it('lets the new record hold the code', () => assert.deepEqual(judge(run), []));

    it('catches the erased subscription in the new record', () => {
      const answers = new Map([['acme', { ...truth(expired, replacement), sequence: at(16) }]]);
      assertOnly('answer', /old expired.*should have/, { ...run, answers });
    });

    it("catches the loss of the new record's event", () => {
      assertOnly('delivery', /does not list it/, { ...run, published: [] });
    });
  });
});
