import { parseJson } from '../../runtime/json.js';
import { MAX_DEPTH } from './limits.js';
import { WebhookRefusal } from './refusal.js';

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Drops a byte-order mark. */
export function decodeText(body: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(body);
  } catch {
    throw new WebhookRefusal('malformed', 'The body is not UTF-8 text. Send it as UTF-8, uncompressed.');
  }
}

export function parseJsonObject(text: string): Fields {
  checkDepth(text);
  let value: unknown;
  try {
    value = parseJson(text);
  } catch {
    const fault = text.trim() === '' ? 'empty' : 'not valid JSON';
    throw new WebhookRefusal('malformed', `The body is ${fault}. Send the notification as the provider wrote it.`);
  }
  if (isFields(value) && Object.keys(value).length > 0) return value;
  throw new WebhookRefusal(
    'malformed',
    'The body is not a JSON object with fields. Send one notification in each request.',
  );
}

export function tooDeep(): WebhookRefusal {
  return new WebhookRefusal(
    'too_deep',
    `The body nests deeper than ${MAX_DEPTH} levels. No notification does; send one.`,
  );
}

function checkDepth(text: string): void {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '\\') at++;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
    if (depth > MAX_DEPTH) throw tooDeep();
  }
}
