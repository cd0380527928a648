import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { adviceFor } from '../../../../../src/cli/operator/compare/advice.js';
import { updateInstallation } from '../../../../../src/store/installation.js';
import { by, useOperatorApi } from '../../../../support/operator-api.js';
import { commit } from '../../../../support/store.js';
import { snapshot } from '../../../billing/samples.js';
import { operatorOf } from '../../in-process.js';
import { comparePage } from '../../operations.js';
import { addAgreeing, expectedCauses, fileOf, plant } from './planted.js';

describe('billhook compare', () => {
  const system = useOperatorApi();
  const { succeeds, fails } = operatorOf(system);
  const rowsFor = async (input) => JSON.parse((await fails('compare --json', /Compared/, { input })).stdout);
  const ofRebatePay = 'compare --provider rebatepay';
  let rows;

  before(async () => {
    system.goTo('01-10');
    rows = [...(await plant(system)), ...(await addAgreeing(system, 1100))];
    await commit(system.store, 'cus_1', { ...snapshot({ id: 'sub_1', quantity: 3 }), provider: 'rebatepay' });
  });
  afterEach(async () => {
    mock.restoreAll();
    await updateInstallation(system.store.db, { importedAt: new Date(), recoveringSince: null, keyHealth: 'ok' });
  });

  it('gives each cause, with the answer that an access read gives', async () => {
    const found = await rowsFor(fileOf(rows));
    assert.deepEqual(
      found.map(({ cause, account }) => [cause, account]),
      expectedCauses,
    );
    for (const each of found) {
      system.code = each.billhookAccount ?? each.account;
      const { access, plans, seats } = await system.access();
      assert.deepEqual(
        [each.billhookAccess, each.billhookPlans ?? [], each.billhookSeats ?? 0],
        [access, plans, seats],
      );
    }
  });

  it('has a planted account and a line in the manual for every cause', () => {
    const causes = adviceFor('recurly').map(({ cause }) => cause);
    assert.deepEqual(
      expectedCauses.map(([cause]) => cause),
      causes,
    );
    for (const cause of causes) assert.ok(comparePage.includes(`\`${cause}\``), cause);
  });

  it('puts those who would lose access first, with what to do and five examples', async () => {
    const strangers = Array.from({ length: 7 }, (_, n) => `stranger-${n},t,,`);
    const { stdout } = await fails('compare', /^$/, { input: fileOf([...rows, ...strangers]) });
    assert.match(stdout, /^WOULD LOSE ACCESS\n\n1 account: the code differs only in letter case\n {2}billhook matches/);
    assert.match(stdout, /8 accounts: no subscription at Recurly\n[^]+stranger-3 .*\n {4}and 3 more/);
    assert.match(stdout, /21 would lose access, 6 would change plan or seats, and 8 would gain access\.\n$/);
  });

  it("agrees about one provider's accounts, with the read token and nothing but listing requests", async () => {
    const requests = mock.method(globalThis, 'fetch').mock;
    const env = { BILLHOOK_API_TOKEN: system.env.BILLHOOK_READ_TOKEN };
    const { stdout } = await succeeds(ofRebatePay, { env, input: 'account,access\ncus_1,yes\nacme,no' });
    assert.equal(stdout, 'Compared access for 2 accounts, and found no difference.\n');
    const asked = requests.calls.map(({ arguments: [url, { method }] }) => `${method} ${url.pathname}`);
    assert.deepEqual([...new Set(asked)], ['GET /v1/accounts/rebatepay']);
  });

  for (const [form, input] of Object.entries({
    psql: ' account | access | plan | seats \n---------+--------+------+-------\n cus_1   | t      | pro  |     3\n gone    | f      |      |      \n(2 rows)\n\n',
    spreadsheet:
      '\ufeffCustomers;;;\r\n;;;\r\nSeats;Plan;Access;Account\r\n3,00;Pro;TRUE;cus_1\r\n;;;\r\n;;FALSE;gone\r\n',
    copy: 'account\taccess\tplan\tseats\ncus_1\t1\t{pro}\t3\ngone\t0\t\\N\t\\N\n',
  })) {
    it(`reads a table that was saved by ${form}`, async () => {
      const { stdout } = await succeeds(ofRebatePay, { input });
      assert.equal(stdout, 'Compared access, plan and seats for 2 accounts, and found no difference.\n');
    });
  }

  it('says how it counts repeated rows', async () => {
    const { stderr } = await succeeds(ofRebatePay, { input: fileOf(['cus_1,t,pro,1', 'cus_1,t,pro,2']) });
    assert.match(stderr, /^1 row repeats an account, first on line 3\. Each row counts as a subscription/);
  });

  it('names the line of each mistake, and compares nothing', async () => {
    const input = fileOf(['a,maybe,,', 'b,,,', 'c,t,pro,1.000', '1.23E+17,t,,']);
    const why =
      /Line 2: access "maybe" must.*\n.*Line 3: access is empty.*\n.*Line 4: seats.*\n.*Line 5: .* as a number/;
    assert.equal((await fails('compare --csv', why, { input })).stdout, '');
    await fails('compare', /no rows under its header/, { input: fileOf([]) });
    await fails('compare absent.csv', /There is no file absent\.csv/);
    await fails('compare', /Name a file/, { tty: true });
  });

  for (const [state, change, why] of [
    ['the import', { importedAt: null }, /it is importing them/],
    ['a restore', { recoveringSince: new Date() }, /after a restore/],
    ['a missing key', { keyHealth: 'missing' }, /without RECURLY_API_KEY/],
  ]) {
    it(`refuses during ${state}, before it reads the file`, async () => {
      await updateInstallation(system.store.db, change);
      await fails('compare absent.csv', why);
    });
  }

  it('prints no result if an import begins before its last page', async () => {
    const realFetch = fetch;
    mock.method(globalThis, 'fetch', async (url, options) => {
      if (url.searchParams.has('cursor')) await updateInstallation(system.store.db, { importedAt: null });
      return realFetch(url, options);
    });
    assert.equal((await fails('compare --csv', /it is importing them/, { input: fileOf(rows) })).stdout, '');
  });

  it('leaves out a grant that has lapsed, though nothing has been committed since', async () => {
    await system.call('PUT', 'override', { access: true, plan: 'pro', forSeconds: 3600, ...by });
    const causeNow = async () =>
      (await rowsFor(fileOf([`${system.code},t,,`]))).find(({ account }) => account === system.code)?.cause;
    assert.equal(await causeNow(), undefined);
    system.goTo('01-11');
    assert.equal(await causeNow(), 'no_subscription');
  });

  it("prints a customer's code as text, in the terminal and in CSV", async () => {
    await commit(system.store, '=1+1\x1b[2J', { ...snapshot({ id: 'sub_2' }), provider: 'rebatepay' });
    const input = fileOf(['cus_1,t,@SUM(A1),3']);
    assert.match((await fails(ofRebatePay, /^$/, { input })).stdout, / =1\+1\\u001b\[2J /);
    assert.deepEqual((await fails(`${ofRebatePay} --csv`, /Compared/, { input })).stdout.split('\n'), [
      'effect,cause,account,line,access,plan,seats,billhook_account,billhook_access,billhook_plans,billhook_seats',
      "changes_plan,other_plan,cus_1,2,true,'@SUM(A1),3,cus_1,true,pro,3",
      "gains_access,not_in_file,'=1+1\\u001b[2J,,,,,'=1+1\\u001b[2J,true,pro,1",
      '',
    ]);
  });
});
