import type { Provider } from '../billing/model.js';
import { rebatePayScheme } from '../providers/rebatepay/scheme.js';
import { recurlyScheme } from '../providers/recurly/webhook/scheme.js';
import type { Scheme } from '../webhook/signature.js';

export const schemes: Record<Provider, Scheme> = { recurly: recurlyScheme, rebatepay: rebatePayScheme };
