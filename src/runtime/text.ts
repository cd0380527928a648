/**
 * PostgreSQL can store neither a NUL nor half of a surrogate pair, which is what cutting an emoji in two leaves. A json
 * column takes their escapes, and then fails every query that looks inside it.
 */
const UNSTORABLE = /[\0\p{Cs}]/gu;
const REPLACEMENT = '\ufffd';

export function isStorable(text: string): boolean {
  return storable(text) === text;
}

/** Replaces rather than removes, so that the result can never be somebody else's ordinary code. */
export function storable(text: string): string {
  return text.replace(UNSTORABLE, REPLACEMENT);
}

/** The same for the strings inside a JSON text, where such characters are written as escapes. */
export function storableJson(json: string): string {
  return json.replace(/\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)|\\./gi, (escape, unstorable?: string) =>
    unstorable ? REPLACEMENT : escape,
  );
}
