import type { AccessDocument } from '../../billing/model.js';

export interface Account extends AccessDocument {
  /** Whether this is the last known answer, or one that the import has yet to complete. */
  stale: boolean;
  /** Whether the feature is on, or has a limit above 0. */
  can: (feature: string) => boolean;
  /** `Infinity` for a feature that is on with no limit, and 0 for one that the account lacks. */
  limit: (feature: string) => number;
}

/** A copy, so that a caller who changes it changes nobody else's. */
export function toAccount({ document, stale }: { document: AccessDocument; stale: boolean }): Account {
  const copy = structuredClone(document);
  const features = new Map(Object.entries(copy.features));
  const limit = (feature: string): number => {
    const value = features.get(feature) ?? 0;
    return value === true ? Infinity : value;
  };
  return { ...copy, stale, limit, can: (feature) => limit(feature) > 0 };
}
