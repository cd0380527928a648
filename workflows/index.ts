export { endpointQueue } from './endpoint-queue.js';
export { holdOverride } from './hold-override.js';
export { keepForRestore } from './keep-for-restore.js';
export { reconcile, reconcileAccount } from './reconcile.js';
export { routeNotification } from './route-notification.js';
export { runJob } from './run-job.js';
export { subscriptionLifecycle } from './subscription-lifecycle.js';
