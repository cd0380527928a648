import type { Provider } from '../../activities/rules/model.js';
import { rebatePayScheme } from './rebatepay/scheme.js';
import { recurlyScheme } from './recurly/scheme.js';
import type { Scheme } from './signature.js';

export const schemes: Record<Provider, Scheme> = { recurly: recurlyScheme, rebatepay: rebatePayScheme };
