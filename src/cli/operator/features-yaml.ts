/** Parses a hand-written features file into the API's request body. Each error names its line. */
import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  YAMLParseError,
  type Document,
} from 'yaml';
import { featuresFile } from '../../server/api/features-file.js';
import { MAX_BODY_KIB } from '../../server/api/requests.js';
import type { FeaturesFile } from '../../billing/features.js';

const SECTIONS = ['everyone', 'plans', 'addOns'];
const MOST_MISTAKES = 10;
/** In characters. This is well above the API's limit, since a plan can override many of the values that it merges. */
const MOST_EXPANDED = 1_000_000;

export function parseFeatures(text: string, fileName: string): FeaturesFile {
  const lineCounter = new LineCounter();
  // The failsafe schema reads every value as a string, so a code such as 007 stays as written, quoted or not.
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), {
    schema: 'failsafe',
    merge: true,
    prettyErrors: false,
    lineCounter,
  });
  const refuse = (mistakes: [offset: number, message: string][]): never => {
    const lines = mistakes.map(
      ([offset, message]) => `${fileName}, line ${lineCounter.linePos(offset).line}: ${message}`,
    );
    throw new Error([...new Set(lines.slice(0, MOST_MISTAKES)), 'Nothing was changed.'].join('\n'));
  };

  const tooLargeAt = findOverexpansion(document);
  if (tooLargeAt !== undefined) {
    const limit = MOST_EXPANDED.toLocaleString('en');
    refuse([
      [
        tooLargeAt,
        `With its aliases written out, the file would have more than ${limit} characters, which is the limit.`,
      ],
    ]);
  }

  renameSections(document);
  const faults = [...document.errors, ...document.warnings];
  if (faults.length > 0) refuse(faults.map(({ pos: [offset], message }) => [offset, message]));
  visit(document, {
    Pair(_, { key, value }) {
      const sources = isSeq(value) ? value.items : [value];
      const isPlan = (source: unknown): boolean => isMap(isAlias(source) ? source.resolve(document) : source);
      if (isScalar(key) && key.source === '<<' && !sources.every(isPlan))
        refuse([[key.range?.[0] ?? 0, '<< takes the alias of a plan, such as *team.']]);
    },
    Alias(_, alias) {
      if (!alias.resolve(document)) refuse([[alias.range?.[0] ?? 0, `No &${alias.source} comes before this alias.`]]);
    },
  });

  // The library's own limit counts the uses of an anchor, however small, and so refuses an ordinary price list.
  const { data, error } = featuresFile.safeParse(toValues(document.toJS({ maxAliasCount: -1 }) ?? '', 0));
  if (data) {
    const kib = Math.ceil(Buffer.byteLength(JSON.stringify(data)) / 1024);
    if (kib <= MAX_BODY_KIB) return data;
    throw new Error(
      `${fileName} is ${kib} KiB as JSON, with its aliases written out. The limit is ${MAX_BODY_KIB} KiB.\nNothing was changed.`,
    );
  }
  return refuse(
    error.issues.map((issue) => {
      const path = [...issue.path, ...('keys' in issue ? issue.keys.slice(0, 1) : [])].map(String);
      return [offsetOf(document, path), `${issue.path.join('.') || 'The file'} ${issue.message}.`];
    }),
  );
}

/** Finds the offset at which the file would pass the limit if its aliases were expanded, without expanding them. */
function findOverexpansion({ contents }: Document.Parsed): number | undefined {
  const anchors = new Map<string, { size: number }>();
  let total = 0;

  function measure(node: unknown): number | undefined {
    if (isPair(node)) return measure(node.key) ?? measure(node.value);
    if (!isNode(node)) return undefined;
    const before = total;
    // An alias inside its own anchor would expand for ever.
    const anchored = { size: Infinity };
    if (node.anchor) anchors.set(node.anchor, anchored);

    if (isAlias(node)) total += anchors.get(node.source)?.size ?? 0;
    else total += 2 + (isScalar(node) ? String(node.source).length : 0);
    if (total > MOST_EXPANDED) return node.range?.[0] ?? 0;
    for (const item of isCollection(node) ? node.items : []) {
      const offset = measure(item);
      if (offset !== undefined) return offset;
    }
    anchored.size = total - before;
    return undefined;
  }
  return measure(contents);
}

/** Accepts other spellings of the sections' names, such as "Plans", "addons" and "add_ons". */
function renameSections({ contents, errors }: Document.Parsed): void {
  const seen = new Set<unknown>();
  for (const { key } of isMap(contents) ? contents.items : []) {
    if (!isScalar(key)) continue;
    const written = String(key.value).replace(/[ _-]/g, '').toLowerCase();
    key.value = SECTIONS.find((name) => name.toLowerCase() === written) ?? key.value;
    if (seen.has(key.value))
      errors.push(new YAMLParseError([key.range[0], key.range[1]], 'DUPLICATE_KEY', 'Map keys must be unique'));
    seen.add(key.value);
  }
}

/** A section or a plan with nothing under it is empty. Nothing valid is nested more than four levels deep. */
function toValues(value: unknown, depth: number): unknown {
  if (value === '' || value === null) return {};
  if (typeof value === 'string') {
    if (/^true$/i.test(value)) return true;
    return /^\d+(\.\d+)?(e\+?\d+)?$/i.test(value) ? Number(value) : value;
  }
  if (Array.isArray(value) || depth > 3) return 'a mistake';
  const entries = Object.entries(value as object);
  return Object.fromEntries(
    entries.map(([key, each]) => [depth === 3 ? key.toLowerCase() : key, toValues(each, depth + 1)]),
  );
}

/** The offset of the path's deepest key that is written in the file. Keys that come from an alias are not followed. */
function offsetOf({ contents }: Document, path: string[]): number {
  let [node, offset]: [unknown, number] = [contents, contents?.range?.[0] ?? 0];
  for (const name of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === name) : undefined;
    if (!isNode(pair?.key)) break;
    [node, offset] = [pair.value, pair.key.range?.[0] ?? offset];
  }
  return offset;
}
