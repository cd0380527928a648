/** The long jobs that an operator starts. Each is one activity, which resumes where it was stopped. */
import type { RekeyProgress } from './messages.js';
import * as activities from './proxies.js';

/** Reads show a new features file at once. This tells the endpoints, account by account. */
export async function applyFeatures(): Promise<void> {
  await activities.announceFeatures('Send access.changed for each account that the features file changes');
}

export async function backfillEndpoint(endpoint: string): Promise<void> {
  await activities.backfill("Send every account's access.changed to the endpoint", endpoint);
}

/** It takes the erasure's id, so that its own history says nothing of the account. */
export async function eraseAccount(erasure: string): Promise<void> {
  await activities.erase('Erase the account from the store, and then from Temporal', erasure);
}

/** `fingerprint` is that of the key to seal with. */
export function rekey(fingerprint: string): Promise<RekeyProgress> {
  return activities.resealAll('Seal everything again with the first key', fingerprint);
}
