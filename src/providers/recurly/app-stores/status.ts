import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import type { Db } from '../../../store/open.js';
import { subscriptions } from '../../../store/schema.js';

/** `status` names the products of this many subscriptions, so that its cost does not grow with the store. */
const SAMPLE = 200;

/** The products of the live app-store subscriptions that have no plan. On the web, every subscription has a plan. */
export async function productsWithoutPlan(db: Db): Promise<string[]> {
  const { provider, plan, status, snapshot } = subscriptions;
  const rows = await db
    .select({ product: sql<string | null>`${snapshot} #>> '{terms,inApp,product}'` })
    .from(subscriptions)
    .where(
      and(
        isNull(plan),
        eq(provider, 'recurly'),
        inArray(status, ['trialing', 'active', 'past_due', 'canceled']),
        sql`${snapshot} #>> '{terms,inApp,isTestOnLiveSite}' = 'false'`,
      ),
    )
    .limit(SAMPLE);
  return [...new Set(rows.map(({ product }) => product ?? '(unassigned)'))].sort();
}
