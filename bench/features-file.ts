import type { FeaturesFile } from '../src/billing/features.js';

const twenty = Object.fromEntries(
  Array.from({ length: 20 }, (_, n) => [`feature_${n}`, n % 2 === 0 ? n : true] as const),
);
const plan = { ...twenty, projects: 50, storage_gb: { each: 10 } };

/** Three plans of 22 features each. */
export const FEATURES: FeaturesFile = {
  everyone: { projects: 1 },
  plans: { pro: plan, enterprise: plan, legacy: plan },
  addOns: { sso: { sso: true } },
};
