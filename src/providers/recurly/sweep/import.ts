/** The import writes only to the store. Its progress is kept there too, so that any later run can go on with it. */
import { and, eq, lt, sql } from 'drizzle-orm';
import type recurly from 'recurly';
import type { Snapshot } from '../../../billing/model.js';
import { toSecond } from '../../../billing/time.js';
import { dropSubscriptions } from '../../../store/drop-subscriptions.js';
import { readInstallation, updateInstallation } from '../../../store/installation.js';
import { installation, subscriptions } from '../../../store/schema.js';
import { findSubscriptions, pagesOfSubscriptions } from '../../../store/subscriptions.js';
import type { Read } from '../api/batches.js';
import { readerFor, type RecurlyDeps } from '../api/index.js';
import type { Reader } from '../api/reader.js';
import type { SweepRange } from './range.js';
import { reportDropped } from './report.js';
import { comparePage } from './subscriptions.js';

export async function importSubscriptions(deps: RecurlyDeps, range: SweepRange): Promise<void> {
  const { db } = deps;
  const reader = await readerFor(deps, 'reconcile');
  const { importStartedAt, importedLive, importCursor } = await readInstallation(db);
  const startedAt = importStartedAt?.toISOString() ?? '';

  async function importList(liveOnly: boolean, since: Date | null): Promise<void> {
    for await (const page of reader.sweep('subscriptions', {
      since: since?.toISOString(),
      state: liveOnly ? 'live' : undefined,
    })) {
      await comparePage(deps, range, reader, liveOnly ? page : await notYetImported(deps, page, startedAt));
      const reached = page.at(-1)?.value.updatedAt;
      if (!reached) continue;
      await db
        .update(installation)
        .set({ importCursor: sql`greatest(${installation.importCursor}, ${toSecond(reached)})` })
        .where(eq(installation.importedLive, !liveOnly));
    }
  }

  // Import live subscriptions first. No filter selects paused subscriptions, so the second list has every subscription.
  if (!importedLive) {
    await importList(true, importCursor);
    await updateInstallation(db, { importedLive: true, importCursor: null });
  }
  await importList(false, importedLive ? importCursor : null);
  await checkUnlisted(deps, range, reader, startedAt);
}

async function notYetImported(
  { db }: RecurlyDeps,
  page: Read<recurly.Subscription>[],
  startedAt: string,
): Promise<Read<recurly.Subscription>[]> {
  const stored = await findSubscriptions(
    db,
    'recurly',
    'id',
    page.map(({ value }) => String(value.uuid)),
  );
  const imported = new Map(
    stored
      .filter(({ snapshot }) => snapshot.fetchedAt >= startedAt)
      .map(({ id, snapshot }) => [id, snapshot.updatedAt]),
  );
  return page.filter(({ value }) => imported.get(String(value.uuid)) !== toSecond(value.updatedAt ?? 0));
}

/** Asks by id for each stored subscription that the lists left out. If a GET finds nothing, "Clear Test Data" wiped it. */
async function checkUnlisted(deps: RecurlyDeps, range: SweepRange, reader: Reader, startedAt: string): Promise<void> {
  const unlisted = and(
    eq(subscriptions.provider, 'recurly'),
    lt(sql`${subscriptions.snapshot} ->> 'fetchedAt'`, startedAt),
  );
  for await (const page of pagesOfSubscriptions(deps.db, unlisted)) {
    const reads = await Promise.all(page.map(({ snapshot }) => reader.reread(snapshot)));
    // Commit before dropping, so that an account whose other subscription is found has no gap in its access.
    await comparePage(
      deps,
      range,
      reader,
      reads.filter((read) => read !== null),
    );
    // While App Management refuses the key, an app-store subscription stays for as long as it is paid for.
    const isKept = ({ terms }: Snapshot): boolean =>
      terms.inApp !== undefined && reader.appStores.wasRefused() && (terms.periodEndsAt ?? '') > startedAt;
    const gone = page.filter(({ snapshot }, index) => !reads[index] && !isKept(snapshot));
    await reportDropped(deps, range.run, gone);
    await dropSubscriptions(deps, 'recurly', gone);
  }
}
