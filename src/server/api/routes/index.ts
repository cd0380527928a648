import { createAnswers } from '../answers.js';
import type { ApiDependencies, Route } from '../route.js';
import { accountRoutes } from './accounts.js';
import { deliveryRoutes } from './deliveries.js';
import { endpointRoutes } from './endpoints.js';
import { erasureRoutes } from './erasures.js';
import { featureRoutes } from './features.js';
import { jobRoutes } from './jobs.js';
import { notificationRoutes } from './notifications.js';
import { overrideRoutes } from './overrides.js';
import { serviceRoutes } from './service.js';
import { simulationRoutes } from './simulation.js';
import { subscriptionRoutes } from './subscriptions.js';
import { temporalRoutes } from './temporal.js';

const groups = [
  accountRoutes,
  overrideRoutes,
  erasureRoutes,
  featureRoutes,
  subscriptionRoutes,
  notificationRoutes,
  endpointRoutes,
  deliveryRoutes,
  serviceRoutes,
  jobRoutes,
  temporalRoutes,
  simulationRoutes,
] as const;

export type AnyRoute = ReturnType<(typeof groups)[number]>[number];

export function allRoutes(deps: ApiDependencies): Route[] {
  const answers = createAnswers(deps);
  return groups.flatMap((routesOf): Route[] => routesOf(deps, answers));
}
