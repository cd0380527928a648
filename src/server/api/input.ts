import type { RouterContext } from '@koa/router';
import getRawBody from 'raw-body';
import { z } from 'zod';
import { Problem } from './problem.js';
import { MAX_BODY_KIB } from './requests.js';
import type { Input, Route } from './route.js';

const MAX_BODY = `${MAX_BODY_KIB}kb`;
const NOTHING = z.strictObject({});

export async function readInput(route: Route, context: RouterContext): Promise<Input> {
  const { params, query, headers } = context;
  return checkInput(route, { params, query, headers, body: route.method === 'get' ? {} : await readJson(context) });
}

/** A parameter or field that the route does not know is refused: a misspelt filter must not list everything. */
export function checkInput(route: Route, { params, query = {}, headers = {}, body = {} }: Partial<Input>): Input {
  return {
    params: route.params && check(route.params, params),
    query: check(route.query ?? NOTHING, query),
    headers: route.headers && check(route.headers, headers),
    body: check(route.body ?? NOTHING, body),
  };
}

async function readJson(context: RouterContext): Promise<unknown> {
  const text = await getRawBody(context.req, { limit: MAX_BODY, encoding: 'utf8' }).catch(() => {
    context.req.resume();
    throw new Problem(413, 'too_large', `The body must arrive whole, and be at most ${MAX_BODY}.`);
  });
  try {
    return text.trim() === '' ? {} : JSON.parse(text);
  } catch {
    throw new Problem(400, 'invalid_request', 'The body is not valid JSON.');
  }
}

function check(schema: z.ZodType, value: unknown): unknown {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 10)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new Problem(400, 'invalid_request', `${faults.join('; ')}.`);
}
