import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { parse } from 'yaml';

/** Recurly's own description of its API, as shipped in its SDK. */
export function loadOpenApi() {
  const file = createRequire(import.meta.url).resolve('recurly/openapi/api.yaml');
  const spec = parse(readFileSync(file, 'utf8'), { maxAliasCount: -1, uniqueKeys: false });
  const resolve = (node) =>
    node.$ref
      ? node.$ref
          .split('/')
          .slice(1)
          .reduce((parent, key) => parent[key], spec)
      : node;

  /** Forbids undeclared properties. Allows null for declared ones: Recurly sends it, though its file never says so. */
  function closed(node) {
    const { allOf, ...schema } = resolve(node);
    // The file writes its patterns as literals, slashes included.
    if (schema.pattern) schema.pattern = schema.pattern.replace(/^\/(.*)\/i?$/, '$1');
    if (schema.items) return { ...schema, items: closed(schema.items) };
    const own = Object.entries(schema.properties ?? {}).map(([name, property]) => [
      name,
      { if: { type: 'null' }, else: closed(property) },
    ]);
    const parts = (allOf ?? []).map(closed);
    const properties = Object.assign({}, ...parts.map((part) => part.properties), Object.fromEntries(own));
    if (Object.keys(properties).length === 0) return Object.assign({}, ...parts, schema);
    return { type: 'object', required: schema.required ?? [], properties, additionalProperties: false };
  }

  const ajv = addFormats(new Ajv({ strict: false, logger: false, unicodeRegExp: false, code: { optimize: false } }));
  const validators = new Map();

  return {
    /** What is wrong with `body` as the answer to a GET of `route`. */
    problems(route, status, body) {
      const { responses } = spec.paths[route].get;
      const { schema } = resolve(responses[status] ?? responses.default).content['application/json'];
      if (!validators.has(schema.$ref)) validators.set(schema.$ref, ajv.compile(closed(schema)));
      const validate = validators.get(schema.$ref);
      // The file describes an error's inside; on the wire, as the SDK reads it, that sits under "error".
      if (validate(status === 200 ? body : body.error)) return [];
      return validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`);
    },

    /** Each query parameter that the route declares, with its values where they are listed. */
    parameters(route) {
      const declared = spec.paths[route].get.parameters.map(resolve).filter((parameter) => parameter.in === 'query');
      return new Map(declared.map(({ name, schema }) => [name, resolve(schema).enum?.map(String)]));
    },
  };
}
