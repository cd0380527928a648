/**
 * PostgreSQL can store neither a NUL nor half of a surrogate pair, such as an emoji cut in two. A json column accepts
 * their escapes, and then fails every query that looks inside the value.
 */
const UNSTORABLE = /[\0\p{Cs}]/gu;
const REPLACEMENT = '\ufffd';

export function isStorable(text: string): boolean {
  return storable(text) === text;
}

/** Replaces such characters rather than removing them, so that the result is never another account's ordinary code. */
export function storable(text: string): string {
  return text.replace(UNSTORABLE, REPLACEMENT);
}

/** Like `storable`, for the strings inside a JSON text, where such characters are written as escapes. */
export function storableJson(json: string): string {
  return json.replace(/\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)|\\./gi, (escape, unstorable?: string) =>
    unstorable ? REPLACEMENT : escape,
  );
}

/** A code or a number that was pasted from a ticket, without invisible characters, quotes or an email's brackets. */
export function withoutWrapping(pasted: string): string {
  const visible = pasted.replace(/\s/g, ' ').replace(/[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, '');
  const inner = /<([^<>]+)>/.exec(visible)?.[1] ?? visible;
  return inner.replace(/^[ "'“‘(]*(mailto:)?|[ "'”’).,;]+$/gi, '');
}
