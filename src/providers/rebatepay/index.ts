import type { FoldedProvider } from '../contract.js';
import type { RebatePaySettings } from './settings.js';
import { rebatePayGate } from './webhook/gate.js';
import { sampleBody, sampleHeaders } from './webhook/samples.js';
import { rebatePayScheme } from './webhook/scheme.js';

export const rebatePay: FoldedProvider<RebatePaySettings> = {
  state: 'folded',
  hasCredentials: (settings) => settings.REBATEPAY_WEBHOOK_SECRET.length > 0,
  scheme: rebatePayScheme,
  gate: rebatePayGate,
  sampleBody,
  sampleHeaders,
  subscriptionId: (typed) => typed,
  isComplete: ({ recoveringSince }) => recoveringSince === null,
  connect: async (settings, deps) => (await import('./connect.js')).connect(settings, deps),
};
