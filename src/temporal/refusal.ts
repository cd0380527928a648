import { Failure } from '../runtime/failure.js';
import { isCode } from './busy.js';

export const TEMPORAL_REFUSED = 'temporal_refused';

/** By gRPC code. Temporal's own message is not passed on, since it can quote a workflow's id. */
const REFUSALS: [code: number, message: string][] = [
  [
    7,
    "Temporal refuses billhook a permission. Give billhook's credentials write access to the namespace, so that they may start, signal, list and delete workflows.",
  ],
  [
    12,
    "Temporal does not support a request that billhook needs. Check the server's version, and that any proxy in front of it passes every method on.",
  ],
  [16, "Temporal does not accept billhook's credentials. Renew TEMPORAL_API_KEY or TEMPORAL_TLS_*, then restart."],
];

/** The cause and the cure, if `error` is a refusal by Temporal that will last until a person acts. */
export function refusalIn(error: unknown): Failure | undefined {
  const [, message] = REFUSALS.find(([code]) => isCode(error, code)) ?? [];
  return message ? new Failure(TEMPORAL_REFUSED, message, { permanent: true }) : undefined;
}
