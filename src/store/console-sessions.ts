import { and, eq, gt, lte, sql } from 'drizzle-orm';
import { HOUR } from '../billing/time.js';
import type { Db } from './open.js';
import { ago } from './rows.js';
import { consoleSessions, installation } from './schema.js';

const LASTS = 12 * HOUR;

type StoredSession = Omit<typeof consoleSessions.$inferSelect, 'signedInAt'>;

/** The console is given these queries and no `Db`, so it can reach billing data only through the API's routes. */
export interface SessionStore {
  add: (session: StoredSession) => Promise<void>;
  find: (cookieDigest: string) => Promise<StoredSession | undefined>;
  remove: (cookieDigest: string) => Promise<void>;
}

export function createSessionStore(db: Db): SessionStore {
  // A backup may hold a session that was ended after it was made, so a restore ends every session.
  const lastRestore = sql`(select coalesce(${installation.restoredAt}, '-infinity') from ${installation})`;
  const isLive = and(gt(consoleSessions.signedInAt, ago(LASTS)), gt(consoleSessions.signedInAt, lastRestore));
  return {
    async add(session) {
      await db.insert(consoleSessions).values(session);
    },
    async find(cookieDigest) {
      const [session] = await db
        .select()
        .from(consoleSessions)
        .where(and(eq(consoleSessions.cookieDigest, cookieDigest), isLive));
      return session;
    },
    async remove(cookieDigest) {
      await db.delete(consoleSessions).where(eq(consoleSessions.cookieDigest, cookieDigest));
    },
  };
}

export async function pruneSessions(db: Db): Promise<void> {
  await db.delete(consoleSessions).where(lte(consoleSessions.signedInAt, ago(LASTS)));
}
