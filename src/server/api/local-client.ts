import type { ApiClient } from './client.js';
import { checkInput } from './input.js';
import { notFound } from './problem.js';
import type { Input, Route } from './route.js';
import { authorize, type TokenRole } from './tokens.js';

export type LocalClient = Pick<ApiClient, 'call'>;

/** Calls the routes with no HTTP between, and with the same checks of the role and the input. */
export function createLocalClient(routes: Route[], role: TokenRole): LocalClient {
  async function call(method: string, path: string, request: Partial<Input> = {}): Promise<unknown> {
    const route =
      routes.find((each) => each.method === method.toLowerCase() && each.path === path) ?? notFound('route');
    authorize(role, route.least);
    return route.handle(checkInput(route, request), role);
  }
  return { call } as LocalClient;
}
