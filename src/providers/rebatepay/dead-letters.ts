/** ReBate Pay lists the deliveries to all of a merchant's endpoints together, and only some are billhook's. */
import { Failure } from '../../runtime/failure.js';
import type { RebatePay } from './api.js';
import { isDeadLetter, type Delivery, type Endpoint } from './assumptions.js';

export const WEBHOOK_PATH = '/webhooks/rebatepay';

/** Leaves out the dead letters that are known to belong to another endpoint. */
export async function findDeadLetters(
  api: RebatePay,
  secrets: string[],
): Promise<{ own: Delivery[]; unattributed: Delivery[] }> {
  const letters = (await api.deliveries()).filter(isDeadLetter);
  const endpoints = letters.length > 0 ? await api.endpoints() : [];
  const ownIds = ownEndpoints(endpoints, secrets)?.map(({ id }) => id);
  if (ownIds?.length === 0) {
    const message =
      'No endpoint at ReBate Pay has REBATEPAY_WEBHOOK_SECRET, so billhook cannot tell which dead letters are its own. Correct it, or run `billhook rebatepay register`.';
    throw new Failure('unknown_endpoint', message, { permanent: true });
  }

  function isOwn({ endpointId }: Delivery): boolean | undefined {
    if (!ownIds) return undefined;
    if (endpointId) return ownIds.includes(endpointId);
    return ownIds.length === endpoints.length ? true : undefined;
  }
  return {
    own: letters.filter((letter) => isOwn(letter) === true),
    unattributed: letters.filter((letter) => isOwn(letter) === undefined),
  };
}

/**
 * billhook's endpoints, or `undefined` if they cannot be told apart. The secret is tried before the URL, because a
 * staging billhook has the same path.
 */
function ownEndpoints(endpoints: Endpoint[], secrets: string[]): Endpoint[] | undefined {
  if (secrets.length > 0 && endpoints.some(({ secretPrefix }) => startOf(secretPrefix))) {
    return endpoints.filter(({ secretPrefix }) => {
      const shown = startOf(secretPrefix);
      return shown !== '' && secrets.some((secret) => startOf(secret).startsWith(shown));
    });
  }
  const likely = endpoints.length > 1 ? endpoints.filter(({ url }) => url?.includes(WEBHOOK_PATH)) : endpoints;
  return likely.length === 1 ? likely : undefined;
}

/** The start of a secret, without the `whsec_` that every secret has or the dots that may stand for the rest. */
function startOf(secret: string | null | undefined): string {
  return /^(?:whsec_)?([\w+/-]*)/.exec(secret ?? '')?.[1] ?? '';
}
