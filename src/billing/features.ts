/** The features that plans and add-ons give an account. */
import type { Holdings } from './holdings.js';
import type { CustomFeature, Features } from './model.js';

/** Keyed by feature name. `each` is multiplied by the quantity that the account holds. */
export type Allowances = Record<string, number | true | { each: number }>;

export interface FeaturesFile {
  everyone: Features;
  plans: Record<string, Allowances>;
  addOns: Record<string, Allowances>;
}

/** The version is the time at which the file was applied, in milliseconds. */
export interface AppliedFeatures {
  file: FeaturesFile;
  version: number;
}

export const NO_FEATURES: FeaturesFile = { everyone: {}, plans: {}, addOns: {} };

export type CustomValue = Pick<CustomFeature, 'name' | 'value'>;

/** A features file, ready for look-ups. Its codes match in any letter case. */
export interface Catalog {
  /** The version rises each time a file is applied. */
  version: number;
  isEmpty: boolean;
  lists: (plan: string) => boolean;
  /** Every feature that the file names. */
  featureNames: string[];
  /** `holdings` is `null` for a blocked account. A custom value replaces what the file gives. */
  featuresOf: (holdings: Holdings | null, custom?: CustomValue[]) => Features;
}

export function createCatalog(file: FeaturesFile, version = 0): Catalog {
  const byCode = (section: FeaturesFile['plans']): Map<string, Allowances> =>
    new Map(Object.entries(section).map(([code, allowances]) => [code.toLowerCase(), allowances]));
  const [plans, addOns] = [byCode(file.plans), byCode(file.addOns)];

  function featuresOf(holdings: Holdings, custom: CustomValue[]): Features {
    const limits = new Map<string, number>();
    for (const [section, quantities] of [
      [plans, holdings.plans],
      [addOns, holdings.addOns],
    ] as const) {
      for (const [code, quantity] of quantities) {
        for (const [name, allowance] of Object.entries(section.get(code?.toLowerCase() ?? '') ?? {})) {
          const limit = typeof allowance === 'object' ? allowance.each * quantity : limitOf(allowance);
          limits.set(name, (limits.get(name) ?? 0) + limit);
        }
      }
    }
    for (const [name, floor] of Object.entries(file.everyone))
      limits.set(name, Math.max(limits.get(name) ?? 0, limitOf(floor)));
    for (const { name, value } of custom) limits.set(name, limitOf(value));

    // The features are sorted, so that two results compare as text. The rounding makes three times 0.1 come to 0.3.
    const sorted = [...limits].sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(sorted.map(([name, limit]) => [name, limit === Infinity || +limit.toPrecision(15)]));
  }

  return {
    version,
    isEmpty: plans.size + addOns.size + Object.keys(file.everyone).length === 0,
    lists: (plan) => plans.has(plan.toLowerCase()),
    featureNames: [...new Set([file.everyone, ...plans.values(), ...addOns.values()].flatMap(Object.keys))],
    featuresOf: (holdings, custom = []) => (holdings ? featuresOf(holdings, custom) : {}),
  };
}

function limitOf(feature: number | true | undefined): number {
  return feature === true ? Infinity : (feature ?? 0);
}

/** The accounts that have the same holdings, and the same custom values in effect. */
export interface AccountGroup {
  holdings: Holdings | null;
  custom: CustomValue[];
  accounts: number;
}

export interface Impact {
  /** How many accounts' features change. */
  accounts: number;
  /** For each feature, how many accounts get more of it and how many get less. */
  changes: { feature: string; gain: number; lose: number }[];
}

export async function impactOf(before: Catalog, after: Catalog, groups: AsyncIterable<AccountGroup>): Promise<Impact> {
  const changes = new Map<string, Impact['changes'][number]>();
  let changed = 0;
  for await (const { holdings, custom, accounts } of groups) {
    const [had, has] = [before.featuresOf(holdings, custom), after.featuresOf(holdings, custom)];
    if (JSON.stringify(had) === JSON.stringify(has)) continue;
    changed += accounts;
    const [was, is] = [new Map(Object.entries(had)), new Map(Object.entries(has))];
    for (const feature of new Set([...was.keys(), ...is.keys()])) {
      const [from, to] = [limitOf(was.get(feature)), limitOf(is.get(feature))];
      if (from === to) continue;
      const change = changes.get(feature) ?? { feature, gain: 0, lose: 0 };
      change[to > from ? 'gain' : 'lose'] += accounts;
      changes.set(feature, change);
    }
  }
  return { accounts: changed, changes: [...changes.values()].sort((a, b) => a.feature.localeCompare(b.feature, 'en')) };
}
