import { createAnswers } from '../answers.js';
import type { ApiDependencies, Route } from '../route.js';
import { accountRoutes } from './accounts.js';
import { deliveryRoutes } from './deliveries.js';
import { endpointRoutes } from './endpoints.js';
import { notificationRoutes } from './notifications.js';
import { serviceRoutes } from './service.js';
import { subscriptionRoutes } from './subscriptions.js';
import { temporalRoutes } from './temporal.js';

export function allRoutes(deps: ApiDependencies): Route[] {
  const answers = createAnswers(deps);
  const groups = [
    accountRoutes,
    subscriptionRoutes,
    notificationRoutes,
    endpointRoutes,
    deliveryRoutes,
    serviceRoutes,
    temporalRoutes,
  ];
  return groups.flatMap((routesOf) => routesOf(deps, answers));
}
