import { eq } from 'drizzle-orm';
import { billingTime } from '../billing/time.js';
import type { StoreDeps } from './account-transaction.js';
import { publish } from './events.js';
import { only } from './rows.js';
import { notifications } from './schema.js';
import { append, type NewEntry } from './timeline.js';

/** What a notification turns out to be about. */
export interface Resolution {
  account: string | null;
  subscriptions: string[];
  /** Those of them that must be fetched, if not all: the others have been since it was received. */
  toFetch?: string[];
  invoice?: string;
  entries: NewEntry[];
  /** The forwarded event's data, as JSON text. Without it, nothing is forwarded. */
  data?: string;
  failure?: string;
  /** Why its account is to be erased. */
  erase?: 'provider' | 'late';
}

/** Saves what a recorded notification is about, and forwards it the first time only. Returns the deliveries to start. */
export function saveResolution(
  { db, sealer, policy }: StoreDeps,
  id: string,
  resolution: Resolution,
): Promise<string[]> {
  const { account, subscriptions, toFetch = subscriptions, entries, data, failure } = resolution;
  return db.transaction(async (tx) => {
    const where = eq(notifications.id, id);
    const { provider, type, forwarded, awaited, repeat } = only(
      await tx.select().from(notifications).where(where).for('update'),
    );
    // Routed again, it waits neither for one that has committed nor for one that will not be signalled.
    const left = awaited?.filter((each) => toFetch.includes(each)) ?? toFetch;
    const state = failure ? 'failed' : left.length === 0 ? 'done' : undefined;
    const events = forwarded || !data ? [] : [{ type: `${provider}.${type}`, account, data }];
    await tx
      .update(notifications)
      .set({
        account,
        subscriptions,
        awaited: left,
        state,
        failure,
        forwarded: forwarded || Boolean(data),
      })
      .where(where);
    if (repeat) return [];
    await append(tx, entries);
    return publish(tx, sealer, billingTime(Date.now(), policy.clock), { provider, notification: id }, events);
  });
}
