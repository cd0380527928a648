/** The only file that lists every provider's code. */
import type { z } from 'zod';
import { providers, type Provider } from '../billing/model.js';
import type { Deps } from '../delivery/deps.js';
import type { ProviderDefinition } from './contract.js';
import { rebatePay } from './rebatepay/index.js';
import { rebatePaySettings } from './rebatepay/settings.js';
import { recurly } from './recurly/index.js';
import { recurlySettings } from './recurly/settings.js';

const all = { recurly, rebatepay: rebatePay };
export const providerSettings = { ...recurlySettings, ...rebatePaySettings };

export type ProviderSettings = z.infer<z.ZodObject<typeof providerSettings>> & { BILLHOOK_TRUSTED_PROXIES: string[] };
export const definitions: Record<Provider, ProviderDefinition<ProviderSettings>> = all;
export const foldedProviders = providers.filter((provider) => definitions[provider].state === 'folded');

export const isComplete: Deps['isComplete'] = (provider, installation) =>
  definitions[provider].isComplete(installation);

export type Connections = { [Name in Provider]: Awaited<ReturnType<(typeof all)[Name]['connect']>> };

export async function connectProviders(settings: ProviderSettings, deps: Deps): Promise<Connections> {
  const connecting = providers.map(async (name) => [name, await definitions[name].connect(settings, deps)]);
  return Object.fromEntries(await Promise.all(connecting)) as Connections;
}

/** Returns a warning if no provider has credentials, because the webhook port would then refuse everything. */
export function checkCredentials(settings: ProviderSettings): string | undefined {
  const each = Object.values(definitions);
  if (each.some(({ hasCredentials }) => hasCredentials(settings))) return undefined;
  return `No provider can get in. Set ${each.map(({ scheme }) => scheme(settings).secretSetting).join(' or ')} for the ingress.`;
}
