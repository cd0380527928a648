import { createAnswers, notYetChecked } from '../answers.js';
import type { ApiDependencies, Route, RouteDeps } from '../route.js';
import { routeLog, throughTemporal } from '../temporal.js';
import { accountRoutes } from './accounts.js';
import { deliveryRoutes } from './deliveries.js';
import { endpointRoutes } from './endpoints.js';
import { erasureRoutes } from './erasures.js';
import { featureRoutes } from './features.js';
import { jobRoutes } from './jobs.js';
import { notificationRoutes } from './notifications.js';
import { overrideRoutes } from './overrides.js';
import { rebatePayRoutes } from './rebatepay.js';
import { serviceRoutes } from './service.js';
import { simulationRoutes } from './simulation.js';
import { siteCheckRoutes } from './site-check.js';
import { subscriptionRoutes } from './subscriptions.js';
import { temporalRoutes } from './temporal.js';

const groups = [
  accountRoutes,
  overrideRoutes,
  erasureRoutes,
  featureRoutes,
  subscriptionRoutes,
  notificationRoutes,
  rebatePayRoutes,
  endpointRoutes,
  deliveryRoutes,
  serviceRoutes,
  siteCheckRoutes,
  jobRoutes,
  temporalRoutes,
  simulationRoutes,
] as const;

export type AnyRoute = ReturnType<(typeof groups)[number]>[number];

/** The routes for the OpenAPI file, which is made without a store or Temporal. Their handlers cannot be called. */
export function describeRoutes(deps: Partial<RouteDeps> = {}): Route[] {
  return groups.flatMap((routesOf): Route[] => routesOf(deps as RouteDeps));
}

export function allRoutes(deps: ApiDependencies): Route[] {
  const given: RouteDeps = {
    ...deps,
    answers: createAnswers(deps, deps.simulation?.clock),
    throughTemporal: (call) => throughTemporal(deps.client, call),
  };
  return groups
    .flatMap((routesOf): Route[] => routesOf(given))
    .map((route) => {
      const log = deps.log.child({ route: route.name });
      return {
        ...route,
        async handle(...args) {
          if (!deps.state.checked && !route.beforeRestoreCheck) throw notYetChecked();
          return routeLog.run(log, () => route.handle(...args));
        },
      };
    });
}
