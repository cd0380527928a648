import { eq } from 'drizzle-orm';
import type { StoreDeps } from './account-transaction.js';
import { publish } from './events.js';
import { only } from './rows.js';
import { notifications } from './schema.js';
import { append, type NewEntry } from './timeline.js';

/** What a notification turns out to be about. */
export interface Resolution {
  account: string | null;
  /** The subscriptions that must be fetched. */
  subscriptions: string[];
  invoice?: string;
  entries: NewEntry[];
  /** The forwarded event's data, as JSON text. */
  data: string;
  failure?: string;
}

/** Saves what a recorded notification is about, and forwards it the first time only. Returns the deliveries to start. */
export function saveResolution({ db, sealer }: StoreDeps, id: string, resolution: Resolution): Promise<string[]> {
  const { account, subscriptions, entries, data, failure } = resolution;
  // With subscriptions, it is done when they have committed.
  const state = failure ? 'failed' : subscriptions.length === 0 ? 'done' : undefined;
  return db.transaction(async (tx) => {
    const where = eq(notifications.id, id);
    const { provider, type, forwarded } = only(await tx.select().from(notifications).where(where).for('update'));
    await tx.update(notifications).set({ account, subscriptions, state, failure, forwarded: true }).where(where);
    await append(tx, entries);
    const events = forwarded ? [] : [{ type: `${provider}.${type}`, data }];
    return publish(tx, sealer, Date.now(), { provider, account, notification: id }, events);
  });
}
