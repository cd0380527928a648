import assert from 'node:assert/strict';
import { statuses } from '../../../../src/billing/model.js';
import { signalNames } from '../../../../workflows/messages.js';
import { useApi } from '../../../support/api.js';
import { billhook, spawnScript } from '../../../support/cli.js';
import { commit, subscribe } from '../../../support/store.js';
import { snapshot } from '../../billing/samples.js';
import { apiSettings, asInConsole, operatorOf } from '../in-process.js';

describe("the operator's commands on accounts", () => {
  const system = useApi({ TEMPORAL_UI_URL: 'http://ui.example.com' });
  const { succeeds, fails } = operatorOf(system);

  before(() => {
    const at = '2020-01-01T00:00:00Z';
    const old = snapshot({ createdAt: at, startsAt: at, periodStartedAt: at });
    return commit(system.store, 'veteran', { ...old, updatedAt: at });
  });

  it('finds an account by its code, a uuid as the console writes it, or an invoice, and says why', async () => {
    const uuid = await subscribe(system.store, 'ann@example.com', { invoiceNumber: 7001, declined: true });
    for (const reference of ['Ann@Example.com', asInConsole(uuid), '#7001']) {
      const { stdout } = await succeeds(['show', reference]);
      assert.match(stdout, /^Recurly account ann@example.com has access to pro\.\n {2}Invoice 7001 is past due/);
      assert.match(stdout, /subscription\.started/);
      assert.match(stdout, new RegExp(`http://ui.example.com/namespaces/.*subscription%3A${uuid}`));
      assert.match(stdout, /call this account digest:/);
    }
  });

  it('says of a service that is not simulating that it is not', () => fails('sim expire veteran', /is not simulating/));

  it('refuses a grant with no end, two ends, an end that cannot be, or no reason', async () => {
    await fails('grant veteran --reason x', /Say how long/);
    await fails('grant veteran --for 3d --until 2999-01-01 --reason x', /cannot be used with/);
    await fails('grant veteran --for 3 --reason x', /a number and a unit/);
    await fails('grant veteran --until 2999-02-30 --reason x', /Write a date/);
    await fails('grant veteran --until 2999-01-01T10:00 --reason x', /with its zone/);
    await fails('grant veteran --until 2020-01-01 --reason x', /must be in the future/);
    await fails('grant veteran --for 3d', /--reason/);
  });

  it('says who is past due, as a table, as CSV and as ids', async () => {
    const uuid = await subscribe(system.store, 'debtor', { plan: 'solo', declined: true });
    await subscribe(system.store, 'payer', { plan: 'solo' });
    const filter = ['list', '--status', 'Past due', '--plan', 'solo'];
    assert.match((await succeeds(filter)).stdout, /^ACCOUNT .*\ndebtor +recurly +\w+ +past_due +yes +solo .*\n$/);
    assert.match((await succeeds([...filter, '--csv'])).stdout, new RegExp(`\nrecurly,debtor,${uuid},past_due,true,`));
    assert.equal((await succeeds([...filter, '--ids'])).stdout, `${uuid}\n`);
    await fails('list --status overdue', new RegExp(statuses.join(', ')));
  });

  it('warns that a year which began before the installation is not whole', async () => {
    assert.match((await succeeds('timeline veteran --money')).stderr, /Its earlier history is only at the provider/);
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

  describe('reaching the API', () => {
    it('reads with the read token, and names the token that a change needs', async () => {
      const env = { BILLHOOK_API_TOKEN: undefined, BILLHOOK_READ_TOKEN: system.env.BILLHOOK_READ_TOKEN };
      await succeeds('show veteran', { env });
      await fails('block veteran --reason x', /use BILLHOOK_API_TOKEN/, { env });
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
      assert.equal(stderr, '');
    });
  });
});
