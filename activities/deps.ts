import type { Provider } from '../src/billing/model.js';
import type { DeliveryDeps } from '../src/delivery/attempt.js';
import type { JobDeps } from '../src/jobs/job.js';

export interface ActivityDeps extends JobDeps, DeliveryDeps {
  settings: JobDeps['settings'] & { BILLHOOK_RECONCILE_EVERY: number };
  observeCommit: (provider: Provider, seconds: number) => void;
}
