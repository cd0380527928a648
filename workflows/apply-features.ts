import { announceFeatures } from './proxies.js';

/** Reads show a new features file at once. This tells the endpoints, account by account. */
export async function applyFeatures(): Promise<void> {
  await announceFeatures('Send access.changed for each account that the features file changes');
}
