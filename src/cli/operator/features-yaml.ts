/** Reads a features file as people write it, into what the API takes. Each mistake names its line. */
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  YAMLParseError,
  type Document,
} from 'yaml';
import { featuresFile } from '../../api/features-file.js';
import type { FeaturesFile } from '../../billing/features.js';

const SECTIONS = ['everyone', 'plans', 'addOns'];
const MOST_MISTAKES = 10;

export function parseFeatures(text: string, fileName: string): FeaturesFile {
  const lineCounter = new LineCounter();
  // With no types of YAML's own, a code such as 007 stays as it is written, and quotes make no difference.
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

  renameSections(document);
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
  const faults = [...document.errors, ...document.warnings];
  if (faults.length > 0) refuse(faults.map(({ pos: [offset], message }) => [offset, message]));

  const { data, error } = featuresFile.safeParse(toValues(document.toJS() ?? '', 0));
  if (data) return data;
  return refuse(
    error.issues.map((issue) => {
      const path = [...issue.path, ...('keys' in issue ? issue.keys.slice(0, 1) : [])].map(String);
      return [offsetOf(document, path), `${issue.path.join('.') || 'The file'} ${issue.message}.`];
    }),
  );
}

/** "Plans", "addons" and "add_ons" will do. */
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

/** A section or a plan with nothing under it is empty. Below four levels, everything is a mistake anyway. */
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

/** Of the path's last key that the file itself has, which stops short of what an alias brought in. */
function offsetOf({ contents }: Document, path: string[]): number {
  let [node, offset]: [unknown, number] = [contents, contents?.range?.[0] ?? 0];
  for (const name of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === name) : undefined;
    if (!isNode(pair?.key)) break;
    [node, offset] = [pair.value, pair.key.range?.[0] ?? offset];
  }
  return offset;
}
