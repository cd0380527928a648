import { Failure } from '../../runtime/failure.js';
import type { Installation } from '../../store/installation.js';

/** The reason that billhook cannot answer for Recurly's accounts, if there is one. */
export function syncProblem({ keyHealth, site, otherSite }: Installation): Failure | undefined {
  if (keyHealth === 'missing') return missingKey();
  if (!otherSite) return undefined;
  return new Failure(
    'other_site',
    `This store follows Recurly site ${String(site)}, but RECURLY_API_KEY belongs to ${otherSite}. Restore the old key, or run \`billhook reimport\`.`,
  );
}

export function missingKey(): Failure {
  return new Failure(
    'no_api_key',
    'Subscriptions cannot be read from Recurly without RECURLY_API_KEY. Set it and restart the worker.',
  );
}
