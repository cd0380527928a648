/** An account for each cause. Its code is the cause's name, unless the cause is about the code. */
import { sql } from 'drizzle-orm';
import { saveInvoices } from '../../../../../src/store/invoices.js';
import { by, ended, unpaid } from '../../../../support/operator-api.js';
import { day, invoice } from '../../../billing/samples.js';

const inApp = (more = {}) => ({
  invoices: [],
  inApp: { store: 'apple', product: 'p', inGracePeriod: false, isTestOnLiveSite: false, ...more },
});
const parentOwes = (number, date) => ({ invoices: [invoice(number, 'unpaid', date)] });
const [YES, NO] = ['t,pro,1', 'f,,'];

/** In the order of the report. */
export const planted = {
  letter_case: { code: 'acme', listedAs: 'Acme', row: YES, has: [{}] },
  leading_zeros: { code: '00417', listedAs: '417', row: YES, has: [{}] },
  accents: { code: 'm\u00fcller', listedAs: 'mu\u0308ller', row: YES, has: [{}] },
  no_subscription: { row: YES, has: [] },
  ended_unpaid: { row: YES, has: [ended('01-08'), ended('01-02', 'canceled')] },
  ended_canceled: { row: YES, has: [ended('01-02'), ended('01-08', 'canceled')] },
  ended: { row: YES, has: [ended('01-08', 'other')] },
  grace_over: { row: YES, has: [unpaid, { state: 'paused' }] },
  parent_grace_over: { row: YES, has: [parentOwes(2001, '01-01')], billsParent: true },
  app_store_unpaid: { row: YES, has: [{ state: 'past_due', ...inApp() }] },
  test_purchase: { row: YES, has: [inApp({ isTestOnLiveSite: true })] },
  paused: { row: YES, has: [{ state: 'paused' }, ended('01-08')] },
  future: { row: YES, has: [{ state: 'future' }] },
  blocked: { row: YES, has: [{}], override: { access: false } },
  other_plan: { row: YES, has: [{ plan: 'team' }] },
  no_plan: { row: YES, has: [{ plan: null, ...inApp() }] },
  fewer_seats: { row: 't,pro,5', has: [{ quantity: 4 }] },
  more_seats: { row: YES, has: [{}, {}] },
  more_plans: { row: YES, has: [{}, { plan: 'team' }] },
  grant_differs: { row: YES, has: [{}], override: { access: true, plan: 'pro', quantity: 9 } },
  active: { row: NO, has: [unpaid, {}], override: { access: true, plan: 'team' } },
  app_store: { row: NO, has: [inApp()] },
  trialing: { row: NO, has: [{ trialEndsAt: day('12-01') }] },
  canceled: { row: NO, has: [{ state: 'canceled', expiresAt: day('02-01') }] },
  past_due: { row: NO, has: [{ invoices: [invoice(1032, 'unpaid', '01-09')] }] },
  parent_past_due: { row: NO, has: [parentOwes(2002, '01-09')], billsParent: true },
  granted: { row: NO, has: [unpaid], override: { access: true } },
  not_in_file: { has: [{}] },
};

/** Takes the system of `useOperatorApi`, and returns the file's rows. */
export async function plant(system) {
  const rows = [];
  for (const [cause, each] of Object.entries(planted)) {
    const { code = cause, listedAs = code, row, has, override, billsParent } = each;
    system.code = code;
    if (billsParent) {
      const [{ id, number }] = has[0].invoices;
      const billed = { id, number, account: 'parent', subscriptionShortIds: ['short'], createdAt: new Date() };
      await saveInvoices(system.store, 'recurly', [billed]);
    }
    if (has.length > 0) await system.has({ ...has });
    if (override) await system.call('PUT', 'override', { ...override, ...by });
    if (row) rows.push(`${listedAs},${row}`);
  }
  return rows;
}

/** Adds accounts that agree with the rows that are returned. Every fourth has ended. */
export async function addAgreeing({ store: { db } }, total) {
  const each = sql.raw(`generate_series(1, ${total}) n`);
  await db.execute(sql`insert into billhook.accounts (provider, code) select 'recurly', 'a' || n from ${each}`);
  await db.execute(sql`
    insert into billhook.subscriptions (provider, id, account, status, snapshot, subscription)
    select provider, n, 'a' || n, status, '{}', subscription from ${each}
    join billhook.subscriptions on account = case n % 4 when 0 then 'ended' else 'acme' end`);
  return Array.from({ length: total }, (_, n) => `a${n + 1},${(n + 1) % 4 === 0 ? NO : YES}`);
}

export const fileOf = (rows) => ['account,access,plan,seats', ...rows, ''].join('\n');

export const expectedCauses = Object.entries(planted).map(([cause, { code = cause, listedAs = code }]) => [
  cause,
  listedAs,
]);
