/** The rules for changing an account's custom features. */
import type { SignalInput } from './causes.js';
import { resolveEnd, type RequestedEnd } from './ends.js';
import type { Catalog } from './features.js';
import type { CustomFeature } from './model.js';
import { Refusal } from './refusal.js';

/** Every access answer lists an account's custom features, so their number is limited. */
const MOST_CUSTOM_FEATURES = 100;

export type CustomFeatureChange = { name: string } & (
  { set: Pick<CustomFeature, 'value' | 'actor' | 'reason'> & RequestedEnd } | { clear: SignalInput }
);

/** Returns the account's custom features after the change, sorted by name. */
export function changeCustomFeatures(
  change: CustomFeatureChange,
  current: CustomFeature[],
  catalog: Catalog,
  now: number,
): CustomFeature[] {
  const { name } = change;
  const others = current.filter((each) => each.name !== name);

  // An application asks for a feature by its exact name, so another spelling would have no effect.
  const known = [...('set' in change ? catalog.featureNames : []), ...current.map((each) => each.name)];
  const spelling = known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
  if (spelling !== name) throw new Refusal('invalid_request', `name: differs from ${spelling} only in letter case.`);
  if ('clear' in change) return others;

  if (others.length >= MOST_CUSTOM_FEATURES)
    throw new Refusal('invalid_request', `An account may have at most ${MOST_CUSTOM_FEATURES} custom features.`);

  const { value, actor, reason } = change.set;
  const feature = { name, value, until: resolveEnd(change.set, now), actor, reason };
  return [...others, feature].sort((a, b) => (a.name < b.name ? -1 : 1));
}
