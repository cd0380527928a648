/** The kinds of value that settings take. Each error says what to write instead, and never repeats a secret. */
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '../billing/time.js';

/** Marks a setting that is of no use without another. */
export const needs = z.registry<{ also: string }>();

/** Marks a setting that holds a secret. Such a setting can also be given as NAME_FILE. */
export const secret = z.registry();

const UNITS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

/** "90s", "15m" or "7d", in milliseconds. */
export function parseDuration(text: string): number | undefined {
  const [, count, unit = ''] = /^(\d{1,12}(?:\.\d+)?) ?([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const size = Object.hasOwn(UNITS, unit) ? UNITS[unit] : undefined;
  return size && Math.round(Number(count) * size);
}

export function duration(least: number, most: number, range: string): z.ZodType<number, string> {
  const error = `must be a number with a unit (ms, s, m, h, d or w), ${range}`;
  return z.string().transform(parseDuration).pipe(z.number(error).min(least, error).max(most, error));
}

const PORT_ERROR = 'must be a port number, from 0 to 65535';
export const port = z.string().regex(/^\d+$/, PORT_ERROR).transform(Number).pipe(z.number().max(65535, PORT_ERROR));

export const flag = z.stringbool('must be true or false');

export const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' })
  .transform((url) => url.replace(/\/+$/, ''));

/** A list with commas between, so that a token or a key can be replaced with no outage. */
function oneOrMore<Value>(value: z.ZodType<Value, string>): z.ZodType<[Value, ...Value[]], string> {
  return z
    .string()
    .transform((text) => text.split(/\s*,\s*/) as [string, ...string[]])
    .pipe(z.tuple([value], value));
}

export const tokens = oneOrMore(
  z.string().regex(/^[!-~]{16,}$/, 'must be 16 characters or more, without spaces (`billhook init` makes one)'),
);

export const encryptionKeys = oneOrMore(
  z
    .string()
    .regex(/^([\da-f]{64}|[\w+/-]{43}=?)$/i, 'must be 32 bytes, in hex or base64 (`billhook init` makes one)')
    .transform((text) => Buffer.from(text, text.length === 64 ? 'hex' : 'base64')),
);

function tryReading(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

export const fileContents = z
  .string()
  .transform(tryReading)
  .pipe(z.instanceof(Buffer, { error: 'must name a file that can be read' }));
