import { and, desc, eq, inArray, or, sql } from 'drizzle-orm';
import { z } from 'zod';
import { providers, type Provider } from '../billing/model.js';
import { withoutWrapping } from '../runtime/text.js';
import type { Db } from './open.js';
import { accounts, invoices, LOWER_CODE, subscriptions, timeline } from './schema.js';
import { providerSchema } from './shapes.js';
import { findSubscriptions } from './subscriptions.js';

export const matchSchema = z.object({
  provider: providerSchema,
  account: z.string(),
  matched: z.enum(['account', 'subscription', 'invoice', 'prefix']),
});
type Match = z.infer<typeof matchSchema>;
type Account = Omit<Match, 'matched'>;

const MOST_LISTED = 20;
/** "No" needs a dot or a space after it, because NO1008 is the number of a Norwegian invoice. */
const INVOICE_LABEL = /^(invoice\b)?[ :]*(n[or][. ]|number\b|№)?[ :#]*/i;

/**
 * The accounts that a ticket's reference could mean. A code such as 1031 can also be an invoice's number. `more` is set
 * if further codes begin with the text.
 */
export async function search(db: Db, pasted: string, withPrefix = false): Promise<{ data: Match[]; more: boolean }> {
  // A code can hold any character, so the text is tried as it is first.
  const asPasted = await findExactly(db, pasted);
  const text = asPasted.length > 0 ? pasted : withoutWrapping(pasted) || pasted;
  const matches = text === pasted ? asPasted : await findExactly(db, text);
  if (!withPrefix) return { data: matches, more: false };
  const begun = await db
    .select({ provider: accounts.provider, account: accounts.code })
    .from(accounts)
    .where(sql`${LOWER_CODE} between lower(${text}) and lower(${text}) || chr(1114111)`)
    .orderBy(LOWER_CODE)
    .limit(MOST_LISTED + 1);
  const listed = begun.slice(0, MOST_LISTED).map((row) => ({ ...row, matched: 'prefix' as const }));
  return { data: [...matches, ...listed], more: begun.length > MOST_LISTED };
}

async function findExactly(db: Db, text: string): Promise<Match[]> {
  const byCode = (where: ReturnType<typeof eq>): Promise<Account[]> =>
    db
      .select({ provider: accounts.provider, account: accounts.code })
      .from(accounts)
      .where(and(inArray(accounts.provider, providers), where))
      .limit(MOST_LISTED);

  const coded = await byCode(eq(accounts.code, text));
  for (const provider of providers.filter((name) => !coded.some((each) => each.provider === name)))
    if (await hasHistory(db, provider, text)) coded.push({ provider, account: text });
  // Recurly's console shows a uuid in upper case and with dashes.
  const ids = [text, text.toLowerCase().replaceAll('-', '')];
  const subscribed = await db
    .select({ provider: subscriptions.provider, account: subscriptions.account })
    .from(subscriptions)
    .where(
      or(
        and(inArray(subscriptions.provider, providers), inArray(subscriptions.id, ids)),
        eq(subscriptions.shortId, text),
      ),
    );
  const billed = await accountsOnInvoice(db, text.replace(INVOICE_LABEL, ''));

  const matches: Match[] = [
    ...coded.map((row) => ({ ...row, matched: 'account' as const })),
    ...subscribed.map((row) => ({ ...row, matched: 'subscription' as const })),
    ...billed.map((row) => ({ ...row, matched: 'invoice' as const })),
  ];
  if (matches.length > 0) return matches;
  // People retype an email address in any letter case. JavaScript lowers the text too, because PostgreSQL's lower()
  // depends on the locale for letters beyond ASCII.
  const retyped = await byCode(sql`${LOWER_CODE} in (lower(${text}), ${text.toLowerCase()})`);
  return retyped.map((row) => ({ ...row, matched: 'account' }));
}

/** A customer with only one-off payments or credits has no row in `accounts`, and nor has a parent that only pays. */
async function hasHistory(db: Db, provider: Provider, code: string): Promise<boolean> {
  const entries = await db
    .select({ at: timeline.at })
    .from(timeline)
    .where(and(eq(timeline.provider, provider), eq(timeline.account, code)))
    .orderBy(desc(timeline.at))
    .limit(1);
  return (
    entries.length > 0 ||
    (await db.$count(invoices, and(eq(invoices.provider, provider), eq(invoices.account, code)))) > 0
  );
}

/** The account that was invoiced, and then the other accounts whose subscriptions the invoice bills. */
async function accountsOnInvoice(db: Db, number: string): Promise<Account[]> {
  const found = await db
    .select()
    .from(invoices)
    .where(inArray(invoices.number, [number, number.toUpperCase()]));
  const billed: Account[] = [];
  for (const { provider, account: payer, subscriptionShortIds } of found) {
    const owners = (await findSubscriptions(db, provider, 'shortId', subscriptionShortIds)).map(
      ({ account }) => account,
    );
    billed.push(...[...new Set([payer, ...owners.sort()])].map((account) => ({ provider, account })));
  }
  return billed;
}
