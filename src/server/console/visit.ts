import type { LocalClient } from '../api/local-client.js';
import type { Override, Provider } from '../../billing/model.js';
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

export type Params = Record<'code', string> & { provider: Provider };

/** A form that ends an override says which, so that an old page cannot end a newer one. */
export function asShown({ access, plan, until, actor }: Override): string {
  return JSON.stringify([access, plan, until, actor]);
}

/** The account that a page or a form names. The routes check it. */
export function paramsOf({ fields }: Pick<Visit, 'fields'>): Params {
  return { provider: fields.provider, code: fields.code } as Params;
}
