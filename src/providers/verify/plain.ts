/** Limits the text that passes from a request into Temporal's ids, search attributes and histories. */
import { hash } from 'node:crypto';
import { PLAIN_ID } from '../../../workflows/inputs.js';

export function plainId(text: string | undefined): string | undefined {
  return text !== undefined && PLAIN_ID.test(text) ? text : undefined;
}

export function plainType(text: string | undefined): string {
  return text !== undefined && /^[\w.-]{1,100}$/.test(text) ? text : 'unknown';
}

/** 128 bits of SHA-256, in hex. */
export function digest(content: Buffer | string): string {
  return hash('sha256', content).slice(0, 32);
}
