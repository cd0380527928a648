import { Failure } from '../../runtime/failure.js';

/** Each reason to refuse a notification, with its HTTP status. The names are the `cause` label of the metrics. */
const NOTIFICATION_STATUSES = {
  malformed: 400,
  too_deep: 400,
  doctype: 400,
  incomplete_body: 400,
  credentials: 401,
  xml_not_allowed: 401,
  missing_signature: 401,
  malformed_signature: 401,
  wrong_signature: 401,
  stale_signature: 401,
  address: 403,
  too_large: 413,
  not_configured: 503,
  overloaded: 503,
  temporal_unavailable: 503,
  unexpected: 503,
};
const STATUSES = { ...NOTIFICATION_STATUSES, no_route: 404, wrong_method: 405 };

export type RefusalCause = keyof typeof STATUSES;
export const notificationCauses = Object.keys(NOTIFICATION_STATUSES) as RefusalCause[];

/** A refusal's message goes to the sender and into the log, so it never quotes a body, a header or a secret. */
export class WebhookRefusal extends Failure {
  readonly status: number;

  constructor(
    override readonly cause: RefusalCause,
    message: string,
    /** The foreign error behind it, for the log. */
    readonly origin?: unknown,
  ) {
    super(cause, message);
    this.status = STATUSES[cause];
  }
}

/** billhook's own faults are answered 503 too. The provider then tries again, and billhook may be fixed by then. */
export function toRefusal(error: unknown): WebhookRefusal {
  if (error instanceof WebhookRefusal) return error;
  return new WebhookRefusal('unexpected', "billhook failed unexpectedly. Try again, and see billhook's log.", error);
}
