import type { Client } from '@temporalio/client';
import type { RebatePay } from '../providers/rebatepay/api.js';
import type { Fields } from '../providers/rebatepay/assumptions.js';
import type { Recurly } from '../providers/recurly/api/index.js';
import type { Policy, Provider } from '../billing/model.js';
import type { Sealer } from '../seal.js';
import type { Db } from '../store/open.js';

export interface Deps {
  db: Db;
  client: Client;
  sealer: Sealer;
  policy: Policy;
  /** Each is absent without its API key. */
  recurly?: Recurly;
  rebatePay?: RebatePay;
  rebatePayFields: Fields;
  firstDeliveryWaitMs: number;
  observeCommit: (provider: Provider, seconds: number) => void;
}
