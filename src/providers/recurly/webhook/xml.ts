import { XMLParser, XMLValidator, type MatcherView } from 'fast-xml-parser';
import { isFields, tooDeep, type Fields } from '../../verify/json.js';
import { MAX_DEPTH } from '../../verify/limits.js';
import { WebhookRefusal } from '../../verify/refusal.js';

const PREDEFINED = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

const ignore = (): void => undefined;

const parser = new XMLParser({
  // An account code of 007 is not the number 7.
  parseTagValue: false,
  ignoreAttributes: (name) => name !== 'nil',
  ignorePiTags: true,
  jPath: false,
  // Called as each element opens, in the parser's loop, before anything recurses.
  updateTag(name, path) {
    if ((path as MatcherView).getDepth() > MAX_DEPTH) throw tooDeep();
    return name;
  },
  entityDecoder: {
    decode: (text) => text.replace(/&(#?\w+);/g, (_, name: string) => resolveReference(name)),
    addInputEntities: ignore,
    setExternalEntities: ignore,
    setXmlVersion: ignore,
    reset: ignore,
  },
});

export function isXml(body: Buffer): boolean {
  return body.toString().trimStart().startsWith('<');
}

/** The document as wrapped JSON would have it: `{root: {…}}`, with every value text, or null where it is nil. */
export function parseXml(text: string): Fields {
  if (/<!(?!--|\[CDATA\[)/.test(text)) throw declarationRefused();
  const xml = text.trimStart();
  try {
    const document = parser.parse(xml) as Fields;
    const [root, ...others] = Object.entries(document);
    // The parser accepts a document that is cut short, so the validator must check it too.
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- it still works, and its successor is another package
    if (root && !Array.isArray(root[1]) && others.length === 0 && XMLValidator.validate(xml) === true) {
      const content = withNulls(root[1]);
      return { [root[0]]: isFields(content) ? content : {} };
    }
  } catch (error) {
    if (error instanceof WebhookRefusal) throw error;
  }
  throw new WebhookRefusal('malformed', 'The body is not well-formed XML. Send the notification as Recurly wrote it.');
}

// Recurly writes null as nil="true" or nil="nil", and sometimes leaves text inside.
function withNulls(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(withNulls);
  if (!isFields(node)) return node;
  const { '@_nil': nil = 'false', '#text': text = '', ...children } = node;
  if (nil !== 'false') return null;
  const entries = Object.entries(children).map(([name, child]) => [name, withNulls(child)]);
  return entries.length > 0 ? Object.fromEntries(entries) : text;
}

function resolveReference(name: string): string {
  if (/^#(\d+|x[\da-f]+)$/i.test(name)) return String.fromCodePoint(Number(name.replace('#', '0')));
  const character = PREDEFINED.get(name);
  if (character === undefined) throw declarationRefused();
  return character;
}

function declarationRefused(): WebhookRefusal {
  return new WebhookRefusal(
    'doctype',
    'The XML has a DOCTYPE or entities of its own. Recurly sends neither; remove them.',
  );
}
