import { recover } from './proxies.js';

/** Runs after a restore. It is no step of `reconcile`, whose Schedule may be paused or its run waiting for Recurly. */
export async function recoverNotifications(): Promise<void> {
  await recover("Read the lost notifications back from Temporal's histories");
}
