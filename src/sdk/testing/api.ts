/** The API's types as plain data, so that an application's compiler never loads the routes, the store or their libraries. */
import type * as server from '../../server/api/client.js';

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
type Plain<Value> = Value extends object ? { [Key in keyof Value]: Plain<Value[Key]> } : Value;

const plain = <Value>(): Plain<Value> | undefined => undefined;

/**
 * Only the type of this constant is used. A declaration file repeats a written type with its imports, but spells an
 * inferred type out in full, so the constant must have no annotation.
 */
export const routes = plain<{
  [M in Method]: { [P in server.Path<M>]: { request: server.Request<M, P>; reply: server.Reply<M, P> } };
}>();

type Routes = NonNullable<typeof routes>;
type Path<M extends Method> = keyof Routes[M];
type Field<Value, Name extends string> = Name extends keyof Value ? Value[Name] : never;

export type Request<M extends Method, P extends Path<M>> = Field<Routes[M][P], 'request'>;
export type Reply<M extends Method, P extends Path<M>> = Field<Routes[M][P], 'reply'>;
export type StepRequest = NonNullable<Request<'POST', '/simulation/accounts/{code}'>['body']>;

/** Paths are under /v1, with their parameters in braces. */
export interface ApiClient {
  /** Throws an error with the `code` and the detail of a refusal. */
  call: <M extends Method, P extends Path<M>>(method: M, path: P, request?: Request<M, P>) => Promise<Reply<M, P>>;
  /** Yields each item of a list, page after page. */
  each: <M extends Method, P extends Path<M>>(
    method: M,
    path: P,
    request?: Request<M, P>,
  ) => AsyncGenerator<Reply<M, P> extends { data: (infer Item)[] } ? Item : never>;
}
