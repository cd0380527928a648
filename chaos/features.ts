/** The features files that an operator applies: one at the start, and a newer one between the backup and the restore. */
import type { Cluster } from './cluster.js';
import type { AppliedFeatures } from './observations.js';

type Plans = AppliedFeatures['plans'];

export const FIRST_FILE: Plans = { basic: {}, pro: { reports: true }, enterprise: { reports: true }, granted: {} };
export const NEWER_FILE: Plans = { ...FIRST_FILE, pro: { reports: true, sso: true } };

export async function applyFeatures(cluster: Cluster, plans: Plans): Promise<AppliedFeatures> {
  await cluster.api().call('PUT', '/features', { body: { plans } });
  return { plans, confirmedAt: Date.now() };
}
