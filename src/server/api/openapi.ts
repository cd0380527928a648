import { z } from 'zod';
import { eventHeaders, eventShapes, type EventShape } from './event-shapes.js';
import { problemSchema } from './problem.js';
import type { Route } from './route.js';
import { tokenRoles, TOKENS } from './tokens.js';

export function openApiDocument(routes: Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) (paths[`/v1${route.path}`] ??= {})[route.method] = operationOf(route);
  return {
    openapi: '3.1.0',
    info: { title: 'billhook', version: '1' },
    security: [{ bearer: [] }],
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: { Problem: schemaOf(problemSchema, 'output') },
    },
    paths,
    webhooks: Object.fromEntries(eventShapes.map((event) => [event.name, { post: deliveryOf(event) }])),
  };
}

function deliveryOf({ name, summary, types = z.literal(name), data }: EventShape): object {
  const body = z.object({ type: types, timestamp: z.iso.datetime(), data });
  return {
    summary,
    security: [],
    parameters: parametersOf('header', eventHeaders),
    requestBody: { required: true, content: { 'application/json': { schema: schemaOf(body, 'output') } } },
    responses: { '2XX': { description: 'Received' }, 410: { description: 'Disables the endpoint' } },
  };
}

function operationOf({ name, summary, least = 'admin', params, query, headers, body, status, reply }: Route): object {
  return {
    operationId: name,
    summary,
    description: `Takes ${tokenRoles
      .slice(tokenRoles.indexOf(least))
      .map((role) => TOKENS[role])
      .join(' or ')}.`,
    parameters: [...parametersOf('path', params), ...parametersOf('query', query), ...parametersOf('header', headers)],
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: { 'application/json': { schema: schemaOf(body, 'input') } },
    },
    responses: {
      [status ?? 200]: {
        description: summary,
        content: reply && { 'application/json': { schema: schemaOf(reply, 'output') } },
      },
      default: {
        description: 'A refusal',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      },
    },
  };
}

function parametersOf(place: string, shape: z.ZodType | undefined): object[] {
  const { properties = {}, required = [] } = shape ? schemaOf(shape, 'input') : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function schemaOf(shape: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  // A format says as much as zod's long pattern for it.
  const override = ({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void => {
    if (jsonSchema.format) delete jsonSchema.pattern;
  };
  return { ...z.toJSONSchema(shape, { io, override }), $schema: undefined };
}
