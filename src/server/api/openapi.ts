import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { eventHeaders, eventShapes, type EventShape } from './event-shapes.js';
import { problemSchema } from './problem.js';
import type { Route } from './route.js';
import { namedSchemas } from './schema-names.js';
import { tokenRoles, TOKENS } from './tokens.js';

type JsonSchema = z.core.JSONSchema.BaseSchema;
/** A request is `input`. A reply or an event is `output`. */
type Direction = 'input' | 'output';
/** The document's named schemas, which are collected as the routes and events are described. */
type Schemas = Record<string, JsonSchema>;

const SCHEMAS = '#/components/schemas/';
const REFUSAL = { $ref: '#/components/responses/Refusal' };

const DESCRIPTION =
  'A later release may add fields to replies and events, and values to each `x-extensible-enum`. ' +
  'Ignore the fields that you do not know, and allow for new values. A request with an unknown field is refused.';

const SERVER = {
  url: '{scheme}://{address}',
  description: "Your installation's API",
  variables: { scheme: { enum: ['http', 'https'], default: 'http' }, address: { default: '127.0.0.1:3001' } },
};

for (const [id, shape] of Object.entries(namedSchemas)) z.globalRegistry.add(shape, { ...shape.meta(), id });

export function openApiDocument(routes: Route[]): object {
  const schemas: Schemas = {};
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) (paths[`/v1${route.path}`] ??= {})[route.method] = operationOf(route, schemas);
  const webhooks = Object.fromEntries(eventShapes.map((event) => [event.name, { post: deliveryOf(event, schemas) }]));
  const problem = { schema: referTo(problemSchema, 'output', 'Problem', schemas) };
  return {
    openapi: '3.1.0',
    info: { title: 'billhook', version: '1', description: DESCRIPTION, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [SERVER],
    security: [{ bearer: [] }],
    paths,
    webhooks,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      responses: { Refusal: { description: 'A refusal', content: { 'application/problem+json': problem } } },
      schemas,
    },
  };
}

function deliveryOf({ name, summary, types = z.literal(name), data }: EventShape, schemas: Schemas): object {
  const body = z.object({ type: types, timestamp: z.iso.datetime(), data });
  const title = `${toPascalCase(name)}Event`;
  return {
    operationId: `receive${title}`,
    summary,
    security: [],
    parameters: parametersOf('header', eventHeaders, schemas),
    requestBody: { required: true, content: asJson(referTo(body, 'output', title, schemas)) },
    responses: { '2XX': { description: 'Received' }, 410: { description: 'Disables the endpoint' } },
  };
}

function operationOf(route: Route, schemas: Schemas): object {
  const { name, summary, least = 'admin', params, query, headers, body, status, reply } = route;
  return {
    operationId: name,
    summary,
    description: `Takes ${tokenRoles
      .slice(tokenRoles.indexOf(least))
      .map((role) => TOKENS[role])
      .join(' or ')}.`,
    parameters: [
      ...parametersOf('path', params, schemas),
      ...parametersOf('query', query, schemas),
      ...parametersOf('header', headers, schemas),
    ],
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: asJson(referTo(body, 'input', `${toPascalCase(name)}Request`, schemas)),
    },
    responses: {
      [status ?? 200]: {
        description: summary,
        content: reply && asJson(referTo(reply, 'output', `${toPascalCase(name)}Reply`, schemas)),
      },
      '4XX': REFUSAL,
      default: REFUSAL,
    },
  };
}

function parametersOf(place: string, shape: z.ZodType | undefined, schemas: Schemas): object[] {
  const { properties = {}, required = [] } = shape ? schemaOf(shape, 'input', schemas) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function asJson(schema: JsonSchema): object {
  return { 'application/json': { schema } };
}

function toPascalCase(name: string): string {
  return name.replace(/(?:^|[^a-z\d]+)([a-z]?)/gi, (_, letter: string) => letter.toUpperCase());
}

/** Returns a reference to a body's schema. A page is named after its items, and any other unnamed body gets `name`. */
function referTo(shape: z.ZodType, io: Direction, name: string, schemas: Schemas): JsonSchema {
  const schema = schemaOf(shape, io, schemas);
  if (schema.$ref) return schema;
  const { data, next, ...others } = (schema.properties ?? {}) as Record<string, { items?: JsonSchema } | undefined>;
  const item = next && Object.keys(others).length === 0 && data?.items?.$ref?.slice(SCHEMAS.length);
  return define(item ? `${item}Page` : name, schema, schemas);
}

function define(name: string, schema: JsonSchema, schemas: Schemas): JsonSchema {
  if (!isDeepStrictEqual((schemas[name] ??= schema), schema)) throw new Error(`Two schemas have the name ${name}.`);
  return { $ref: SCHEMAS + name };
}

/** Adds the named shapes that this shape contains to `schemas`. */
function schemaOf(shape: z.ZodType, io: Direction, schemas: Schemas): JsonSchema {
  // A shape is strict in a request and open in a reply, so it needs a name for each.
  const suffix = io === 'input' ? 'Input' : '';
  const adapt = (key: string, value: unknown): unknown => {
    if (key === '$schema') return undefined;
    if (key === '$ref') return String(value).replace('#/$defs/', SCHEMAS) + suffix;
    if (typeof value !== 'object' || value === null) return value;
    const node = value as JsonSchema;
    // A format says as much as zod's long pattern for it.
    if (node.type === 'string' && node.format) delete node.pattern;
    if (io === 'output') allowGrowth(node);
    return node;
  };
  const { $defs = {}, ...schema } = JSON.parse(JSON.stringify(z.toJSONSchema(shape, { io })), adapt) as JsonSchema;
  for (const [name, definition] of Object.entries($defs)) define(name + suffix, definition, schemas);
  return schema;
}

/** Changes one node of a reply's schema, after its children, so that a client made from it accepts a later release. */
function allowGrowth(node: JsonSchema): void {
  if (node.type === 'string' && node.enum) {
    const values = `So far one of ${node.enum.map((value) => `\`${String(value)}\``).join(', ')}`;
    node.description = node.description ? `${node.description}. ${values}` : values;
    node['x-extensible-enum'] = node.enum;
    delete node.enum;
  }
  if (node.type === 'integer' && node.maximum === Number.MAX_SAFE_INTEGER) {
    // Without the format, generators for Java and C# choose 32 bits.
    node.format = 'int64';
    delete node.maximum;
    if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  }
  if (node.type !== 'object') return;
  const { propertyNames, required, additionalProperties } = node;
  if (propertyNames && required && additionalProperties) {
    // A record whose keys are an enum, such as a count for each status, is an object that may gain fields.
    node.properties = Object.fromEntries(required.map((name) => [name, additionalProperties]));
    delete node.propertyNames;
    delete node.additionalProperties;
  }
  if (additionalProperties === false) delete node.additionalProperties;
}
