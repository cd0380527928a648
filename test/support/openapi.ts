import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/** Returns a function that gives what is wrong with a value, by one of the document's schemas, or undefined. */
export function validatorOf({ components }) {
  const ajv = addFormats(new Ajv2020({ strict: false }));
  return (schema, value) => (ajv.validate({ ...schema, components }, value) ? undefined : ajv.errorsText());
}

/** The document lets replies and events gain fields and values. This copy allows only the documented ones. */
export function closed(document) {
  return JSON.parse(JSON.stringify(document), (_, node) => {
    if (node?.type === 'object' && node.properties) return { additionalProperties: false, ...node };
    return node?.['x-extensible-enum'] ? { ...node, enum: node['x-extensible-enum'] } : node;
  });
}
