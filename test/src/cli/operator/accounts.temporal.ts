import assert from 'node:assert/strict';
import { userInfo } from 'node:os';
import { rebatePayNotification } from '../../../../src/dev/fake-providers/rebatepay/sender.js';
import { until, useSystem } from '../../../support/system.js';
import { asInConsole, operatorOf } from '../in-process.js';

const DAY = 86_400_000;

describe("the operator's commands on accounts, in a running service", () => {
  const system = useSystem();
  const { succeeds, fails, json } = operatorOf(system);

  async function subscribeAtRebatePay(customerId, subscriptionId) {
    const created = rebatePayNotification('subscription.created', { customerId, subscriptionId, priceId: 'price_1' });
    await system.untilProcessed([await system.rebatePay.send(created)]);
  }

  it("imports ReBate Pay's payers, returns once they have access, and has nothing to do the second time", async () => {
    const input = 'subscription,customer,plan,status\nsub_a,cus_a,pro,\nsub_b,cus_b,max,past_due\n';
    assert.match(
      (await succeeds('rebatepay import -', { input })).stdout,
      /^Imported 2 of 2 subscriptions\.\n +2 +new/,
    );
    for (const [code, plan] of Object.entries({ cus_a: 'pro', cus_b: 'max' })) {
      assert.deepEqual((await system.access(code, 'rebatepay')).plans, [plan]);
      const events = await system.list('/events', { account: code });
      assert.deepEqual(
        events.map(({ type }) => type),
        ['access.changed'],
      );
    }
    assert.match((await succeeds('rebatepay import -', { input })).stdout, /^Imported 0 of 2.*unchanged/s);
  });

  describe('show', () => {
    it('shows both accounts that a number could mean, and changes neither on a guess', async () => {
      await system.subscribe({ account: '7002' });
      await system.subscribe({ account: 'billed', invoiceNumber: 7002 });
      assert.deepEqual(
        (await json('show 7002')).map(({ account }) => account),
        ['7002', 'billed'],
      );
      await fails('block 7002 --reason fraud', /several accounts.*--exact/);
      assert.equal((await json('block 7002 --exact --reason fraud')).access, false);
      assert.equal((await system.access('billed')).access, true);
    });

    it('lets no account code, plan or reason steer the terminal or a spreadsheet', async () => {
      const account = '=cmd\x1b[2J\u202e';
      await system.subscribe({ account, plan: '@plan\x9b' });
      const commands = [
        ['grant', account, '--for', '1h', '--reason', '+one\r\ntwo\x07'],
        ...[[], ['--json']].map((more) => ['show', account, ...more]),
        ...[[], ['--csv']].flatMap((more) => [
          ['timeline', account, ...more],
          ['list', ...more],
        ]),
        ['notifications'],
      ];
      for (const words of commands) {
        const { stdout, stderr } = await succeeds(words);
        assert.doesNotMatch(stdout + stderr, /(?!\n)[\p{Cc}\p{Bidi_C}]/u, words[0]);
        if (words.includes('--csv')) assert.doesNotMatch(stdout, /(^|,)"?[=+@]/m, words[0]);
      }
      await fails(['show', 'nobody\n\x1b[2J'], /nobody\\u000a\\u001b/);
      await fails(['list', '--status', '\x1b[2J'], /'\\u001b\[2J' is invalid/);
    });
  });

  it('lets in a payer whose webhook was lost', async () => {
    system.site.subscribe({ account: 'locked-out' });
    system.site.takeNotifications();
    await fails('show locked-out', /No account.*`billhook refresh <account code>` asks its provider/);
    assert.match((await succeeds('refresh locked-out')).stdout, /has access to pro/);
    await fails('refresh lcoked-out', /Recurly has no subscription under that account code/);
  });

  describe('grant, block and clear', () => {
    it('gives an expired account three more days of its plan, counted from now', async () => {
      const { uuid } = await system.subscribe({ account: 'lapsed', plan: 'team' });
      system.site.expire(uuid);
      await system.notifyOnly('subscription.expired');
      const began = Date.now();
      const { access, plans, override } = await json(`grant ${uuid} --for 3d --reason T4812`);
      assert.deepEqual([access, plans, override.actor], [true, ['team'], userInfo().username]);
      const from = Date.parse(override.until) - 3 * DAY;
      assert.ok(from > began - 1000 && from <= Date.now());

      const blocked = await succeeds('block lapsed --until 2999-01-01 --reason abuse --actor risk');
      assert.match(blocked.stdout, /no access\.\n {2}Blocked until 2999-01-01 00:00:00Z, by risk: abuse/);
      assert.match(blocked.stderr, /This replaces: Granted team/);
      assert.match((await succeeds('clear lapsed')).stderr, /Cleared: Blocked/);
      assert.match((await succeeds('clear lapsed')).stderr, /had no grant or block/);
    });

    it('grants nothing to a mistyped account, unless told that it is meant', async () => {
      await fails('grant lpased --for 3d --plan pro --reason T1', /known as lpased\. Nothing was changed/);
      await fails('clear lpased', /known as lpased/);
      assert.equal((await system.access('lpased')).known, false);
      const { stderr } = await succeeds('grant prospect --exact --for 3d --plan pro --reason trial');
      assert.match(stderr, /prospect was unknown until now/);
      assert.equal((await system.access('prospect')).access, true);
    });

    it("finds a ReBate Pay customer's provider by itself", async () => {
      await subscribeAtRebatePay('cus_1', 'sub_1');
      assert.equal((await json('block cus_1 --reason fraud')).provider, 'rebatepay');
      assert.match((await succeeds('refresh sub_1')).stderr, /ReBate Pay cannot be asked/);
    });
  });

  describe('signal', () => {
    const signalsOf = async (account, provider) =>
      (await system.timeline(account, provider)).filter(({ type }) => type.startsWith('signal.'));

    it('takes ids as a spreadsheet saves them, and carries on past one that is no id', async () => {
      const { uuid } = await system.subscribe({ account: 'signalled' });
      await subscribeAtRebatePay('cus_2', 'sub_2');
      const input = `\uFEFF"${asInConsole(uuid)}"\r\n\r\nsignalled\r\n'sub_2'\r\n`;
      const { stdout } = await fails('signal Cancel --actor ops --reason T7', /2 signalled, 1 failed/, { input });
      assert.match(stdout, /^signalled +failed +Neither a known subscription/m);

      const [entry] = await until(
        'it is answered',
        async () => (await signalsOf('signalled')).length && signalsOf('signalled'),
      );
      assert.deepEqual([entry.type, entry.actor, entry.reason], ['signal.cancel', 'ops', 'T7']);
      await until("ReBate Pay's is answered", async () => (await signalsOf('cus_2', 'rebatepay')).length);
    });

    it('says that a subscription was not known, and has it fetched only outside a dry run', async () => {
      const { uuid } = system.site.subscribe({ account: 'unknown' });
      system.site.takeNotifications();
      assert.match((await succeeds(`signal ${uuid} refresh --dry-run`)).stdout, /would be signalled +not known/);
      await assert.rejects(system.lifecycle(uuid).describe(), { name: 'WorkflowNotFoundError' });
      assert.match((await succeeds(`signal ${uuid} refresh`)).stderr, /1 not known/);
      await system.untilTrue('unknown');
    });
  });
});
