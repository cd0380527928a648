import { z } from 'zod';
import { recurlyAccess } from '../../../providers/recurly/settings.js';
import { siteReportSchema } from '../../../providers/recurly/site-check/report.js';
import { Failure } from '../../../runtime/failure.js';
import { Problem } from '../problem.js';
import { flag } from '../requests.js';
import { route, type RouteDeps } from '../route.js';

const NO_KEY =
  "The API's process has no RECURLY_API_KEY. Run `billhook doctor --site` with a worker's settings, which include DATABASE_URL.";

export function siteCheckRoutes({ db, sealer, settings, simulation, stops }: RouteDeps) {
  return [
    route({
      name: 'checkSite',
      method: 'post',
      path: '/site-check',
      summary: "Check billhook's assumptions and answers against a sample of the Recurly site. This may take minutes",
      query: z.strictObject({ details: flag.describe('Add account codes and ids') }),
      reply: siteReportSchema,
      async handle({ query: { details } }) {
        const access = recurlyAccess(settings);
        if (!access) throw new Problem(503, 'no_api_key', NO_KEY);
        // Loaded only here, because the API has no other use for Recurly's SDK.
        const { checkSite } = await import('../../../providers/recurly/site-check/index.js');
        const { RECURLY_API_SHARE: share, BILLHOOK_TIMER_MARGIN: marginMs } = settings;
        const options = { access, share, marginMs, details, clock: simulation?.clock, stopping: stops.stopping };
        return checkSite({ ...options, store: { db, sealer } }).catch((error: unknown) => {
          throw error instanceof Failure ? new Problem(503, error.code, error.message) : error;
        });
      },
    }),
  ];
}
