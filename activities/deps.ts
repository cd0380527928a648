import type { Provider } from '../src/billing/model.js';
import type { DeliveryDeps } from '../src/delivery/attempt.js';
import type { Connections } from '../src/providers/index.js';
import type { Deps } from '../src/sync/deps.js';

export interface ActivityDeps extends Deps, DeliveryDeps {
  providers: Connections;
  observeCommit: (provider: Provider, seconds: number) => void;
}
