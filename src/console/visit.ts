import type { LocalClient } from '../api/local-client.js';
import type { Outcome, Session } from './session.js';

/** A request by someone who has signed in. */
export interface Visit {
  session: Session;
  /** With the session's role. */
  api: LocalClient;
  /** The query's parameters, or the form's fields. */
  fields: Partial<Record<string, string>>;
  outcome?: Outcome;
  /** Billing time. */
  now: number;
}
