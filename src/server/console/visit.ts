import type { ApiClient } from '../api/client.js';
import { checkInput } from '../api/input.js';
import { notFound } from '../api/problem.js';
import type { Input, Route } from '../api/route.js';
import { authorize, type TokenRole } from '../api/tokens.js';
import type { AccessDocument, Provider } from '../../billing/model.js';
import type { Outcome, Session } from './session.js';

/** A request by someone who has signed in. */
export interface Visit {
  session: Session;
  /** Calls the routes with the session's role. */
  api: Pick<ApiClient, 'call'>;
  /** The query's parameters, or the form's fields. */
  fields: Partial<Record<string, string>>;
  outcome?: Outcome;
  /** Billing time. */
  now: number;
}

/** What an action did. Only good news is shown in green. */
export type Result = Pick<Outcome, 'text' | 'isGoodNews'>;

/** Calls the routes directly, without HTTP. The role and the input are checked as they are over HTTP. */
export function createLocalClient(routes: Route[], role: TokenRole): Visit['api'] {
  async function call(method: string, path: string, request: Partial<Input> = {}): Promise<unknown> {
    const route =
      routes.find((each) => each.method === method.toLowerCase() && each.path === path) ?? notFound('route');
    authorize(role, route.least);
    return route.handle(checkInput(route, request), role);
  }
  return { call } as Visit['api'];
}

export type Params = Record<'code', string> & { provider: Provider };

/** Each form that changes an account carries the sequence that its page showed, so that an old page changes nothing. */
export function changeFormOf(
  visit: Visit,
  { sequence }: AccessDocument,
): { session: Session; fields: Record<string, string>; once?: string } {
  return {
    session: visit.session,
    fields: { ...paramsOf(visit), sequence: String(sequence) },
    once: visit.outcome?.once,
  };
}

/** What the user had typed, if this form is the one that was just refused. */
export function typedInto({ outcome }: Visit, form: string): Outcome | undefined {
  return outcome?.form === form ? outcome : undefined;
}

/** The account that a page or a form names. The routes check it. */
export function paramsOf({ fields }: Pick<Visit, 'fields'>): Params {
  return { provider: fields.provider, code: fields.code } as Params;
}
