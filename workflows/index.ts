export { deliverEvent } from './deliver-event.js';
export { holdOverride } from './hold-override.js';
export { keepForRestore } from './keep-for-restore.js';
export { applyFeatures, backfillEndpoint, eraseAccount, rekey } from './maintenance.js';
export { checkWorkflows, reconcile, reconcileAccount } from './reconcile.js';
export { recoverNotifications } from './recover-notifications.js';
export { routeNotification } from './route-notification.js';
export { subscriptionLifecycle } from './subscription-lifecycle.js';
