import assert from 'node:assert/strict';
import { userInfo } from 'node:os';
import { statuses } from '../../../../src/billing/model.js';
import { rebatePayNotification } from '../../../../src/simulator/rebatepay/sender.js';
import { signalNames } from '../../../../workflows/messages.js';
import { billhook, spawnScript } from '../../../support/cli.js';
import { until, useSystem } from '../../../support/system.js';
import { apiSettings, operatorOf } from '../in-process.js';

const DAY = 86_400_000;
const asInConsole = (uuid) => uuid.toUpperCase().replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

describe("the operator's commands on accounts", () => {
  const system = useSystem({
    env: { TEMPORAL_UI_URL: 'http://ui.example.com' },
    prepare: ({ site }) => site.subscribe({ account: 'veteran', agoSeconds: 86_400 }),
  });
  const { succeeds, fails, json } = operatorOf(system);

  async function subscribeAtRebatePay(customerId, subscriptionId) {
    const created = rebatePayNotification('subscription.created', { customerId, subscriptionId, priceId: 'price_1' });
    await system.untilProcessed([await system.rebatePay.send(created)]);
  }

  describe('show', () => {
    it('finds an account by its code, a uuid as the console writes it, or an invoice, and says why', async () => {
      const { uuid } = await system.subscribe({ account: 'ann@example.com', invoiceNumber: 7001, declined: true });
      for (const reference of ['Ann@Example.com', asInConsole(uuid), '#7001']) {
        const { stdout } = await succeeds(['show', reference]);
        assert.match(stdout, /^Recurly account ann@example.com has access to pro\.\n {2}Invoice 7001 is past due/);
        assert.match(stdout, /subscription\.started/);
        assert.match(stdout, new RegExp(`http://ui.example.com/namespaces/.*subscription%3A${uuid}`));
        assert.match(stdout, /call this account digest:/);
      }
    });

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
    await fails('show locked-out', /No account.*`billhook refresh <account code>` asks Recurly/);
    assert.match((await succeeds('refresh locked-out')).stdout, /has access to pro/);
    await fails('refresh lcoked-out', /Recurly has no subscription under that account code/);
  });

  describe('grant, block and clear', () => {
    it('gives an expired account three more days of its plan, counted from now', async () => {
      const { uuid } = await system.subscribe({ account: 'lapsed', plan: 'team' });
      system.site.expire(uuid);
      await system.notify();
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

    it('refuses a grant with no end, two ends, an end that cannot be, or no reason', async () => {
      await fails('grant veteran --reason x', /Say how long/);
      await fails('grant veteran --for 3d --until 2999-01-01 --reason x', /cannot be used with/);
      await fails('grant veteran --for 3 --reason x', /a number and a unit/);
      await fails('grant veteran --until 2999-02-30 --reason x', /Write a date/);
      await fails('grant veteran --until 2999-01-01T10:00 --reason x', /with its zone/);
      await fails('grant veteran --until 2020-01-01 --reason x', /must be in the future/);
      await fails('grant veteran --for 3d', /--reason/);
    });
  });

  describe('list and timeline', () => {
    it('says who is past due, as a table, as CSV and as ids', async () => {
      const { uuid } = await system.subscribe({ account: 'debtor', plan: 'solo', declined: true });
      await system.subscribe({ account: 'payer', plan: 'solo' });
      const filter = ['list', '--status', 'Past due', '--plan', 'solo'];
      assert.match((await succeeds(filter)).stdout, /^ACCOUNT .*\ndebtor +recurly +\w+ +past_due +yes +solo .*\n$/);
      assert.match(
        (await succeeds([...filter, '--csv'])).stdout,
        new RegExp(`\nrecurly,debtor,${uuid},past_due,true,`),
      );
      assert.equal((await succeeds([...filter, '--ids'])).stdout, `${uuid}\n`);
      await fails('list --status overdue', new RegExp(statuses.join(', ')));
    });

    it("gives finance an account's year, with each payment once and a refund negative", async () => {
      const { uuid } = system.site.subscribe({ account: 'audited' });
      await system.notify();
      for (const step of ['renew', 'refund']) {
        system.site[step](uuid);
        await system.notify();
      }
      const year = new Date().getUTCFullYear();
      const { stdout, stderr } = await succeeds(`timeline audited --year ${year} --money --csv`);
      const amounts = stdout
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => Number(line.split(',')[4]));
      const [price] = amounts;
      assert.deepEqual(
        amounts.toSorted((a, b) => b - a),
        [price, price, -price],
      );
      assert.equal(stderr, `3 entries, ${price.toFixed(2)} USD in all.\n`);
      assert.deepEqual(await json(`timeline audited --year ${year - 1}`), []);
      assert.ok((await json('timeline audited --since 1h')).length > 3);
      await fails('timeline audited --since 1d --until 2d', /earlier than/);
    });

    it('warns that a year which began before the installation is not whole', async () => {
      assert.match((await succeeds('timeline veteran --money')).stderr, /Its earlier history is only at Recurly/);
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
      const { uuid } = system.site.subscribe({ account: 'unheard-of' });
      system.site.takeNotifications();
      assert.match((await succeeds(`signal ${uuid} refresh --dry-run`)).stdout, /would be signalled +not known/);
      await assert.rejects(system.lifecycle(uuid).describe(), { name: 'WorkflowNotFoundError' });
      assert.match((await succeeds(`signal ${uuid} refresh`)).stderr, /1 not known/);
      await system.untilTrue('unheard-of');
    });

    it('stops at a refused token rather than trying every id', async () => {
      const input = Array.from({ length: 50 }, (_, index) => `sub_${index}`).join('\n');
      const env = { BILLHOOK_API_TOKEN: 'not-the-right-token' };
      assert.match((await fails('signal refresh', /42 not tried/, { input, env })).stdout, /refuses the token/);
    });

    it('refuses a wrong name, a terminal in place of ids, and UTF-16', async () => {
      await fails('signal refresh sub_1', new RegExp(signalNames.join(', ')));
      await fails('signal refresh', /Name the subscriptions/, { tty: true });
      await fails('signal refresh', /not UTF-8/, { input: Buffer.from('\uFEFFsub_1', 'utf16le') });
    });
  });

  describe('reaching the API', () => {
    it('reads with the read token, and names the token that a change needs', async () => {
      const env = { BILLHOOK_API_TOKEN: undefined, BILLHOOK_READ_TOKEN: system.env.BILLHOOK_READ_TOKEN };
      await succeeds('show veteran', { env });
      await fails('block veteran --reason x', /needs BILLHOOK_API_TOKEN/, { env });
      await fails('status', /BILLHOOK_API_TOKEN is not set/, { env: { BILLHOOK_API_TOKEN: undefined } });
    });

    it("finds it by its port, despite a mistake in the service's other settings", async () => {
      const { port } = new URL(system.service.apiUrl);
      await succeeds('show veteran', { env: { BILLHOOK_API_URL: undefined, BILLHOOK_API_PORT: port, PORT: 'x' } });
    });

    it('works as a process: ids on standard input, an exit code, and a reader that leaves early', async () => {
      const env = apiSettings(system);
      const piped = await billhook(['signal', 'refresh', '--json'], { env, input: 'nonsense\n' });
      assert.deepEqual([piped.code, JSON.parse(piped.stdout)[0].outcome], [1, 'failed']);

      const { child, ended } = spawnScript('src/cli/main.ts', ['list'], { env });
      child.stdout.destroy();
      const { code, stderr } = await ended;
      assert.equal(code, 0);
      assert.match(stderr, /^\d+ subscriptions?\.\n$/);
    });
  });
});
