import type { FetchedProvider } from '../contract.js';
import type { RecurlySettings } from './settings.js';
import { syncProblem } from './sync-problem.js';
import { recurlyGate } from './webhook/gate.js';
import { sampleBody, sampleHeaders } from './webhook/samples.js';
import { recurlyScheme } from './webhook/scheme.js';

export const recurly: FetchedProvider<RecurlySettings> = {
  state: 'fetched',
  hasCredentials: (settings) => settings.RECURLY_WEBHOOK_SECRET.length > 0 || Boolean(settings.RECURLY_WEBHOOK_USER),
  scheme: recurlyScheme,
  gate: recurlyGate,
  sampleBody,
  sampleHeaders,
  // Recurly's console shows a uuid in upper case and with dashes. Signalled so, it would start a second workflow.
  subscriptionId: (typed) => /^[\da-f]{32}$/.exec(typed.toLowerCase().replaceAll('-', ''))?.[0],
  // Without a key no import will ever come, and the accounts have only their overrides.
  isComplete: ({ keyHealth, importedAt, otherSite, announceDue, recoveringSince }) =>
    keyHealth === 'missing' || (importedAt !== null && otherSite === null && announceDue !== 'all' && !recoveringSince),
  syncProblem,
  connect: async (settings, deps) => (await import('./connect.js')).connect(settings, deps),
};
