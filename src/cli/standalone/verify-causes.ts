/** The usual reasons for a signature not to match. Each is tested by undoing it and checking the signature again. */
import { parseJson, stringifyJson } from '../../runtime/json.js';
import { parseJsonObject } from '../../providers/verify/json.js';
import { isSignedWith, type Signature } from '../../providers/verify/signature.js';
import { escapeCharacter } from '../operator/terminal.js';

/** A body or key that may really have been used to sign, and the causes that would then explain the mismatch. */
interface Guess<Value> {
  value: Value;
  causes: string[];
}
type Undo = [cause: string, undo: (text: string) => string];

const RESERIALISED = 'The body was parsed and written out again. Pass on the raw bytes, before any JSON parser.';
const LINE_ENDS = "The body's line ends were changed (CRLF and LF). Copy it as binary.";
const NEWLINE_ADDED = 'A trailing newline was added to the body, as editors and `echo` do. Remove it.';
const NEWLINE_LOST = "The body's trailing newline was lost, as in a shell's $(…) or `curl -d`. Keep it.";

const JSON_STRING = /"(?:[^"\\]|\\.)*"/.source;

/** A body may have had one change from each group. */
const BODY_CHANGES: Undo[][] = [
  [['A byte-order mark was added to the body. Save it as UTF-8 without one.', (text) => text.replace(/^\uFEFF/, '')]],
  [
    [LINE_ENDS, (text) => text.replace(/\r\n?/g, '\n')],
    [LINE_ENDS, (text) => text.replace(/\r?\n/g, '\r\n')],
    [RESERIALISED, ifJson((text) => text.replace(new RegExp(`(${JSON_STRING})|\\s+`, 'g'), '$1'))],
    [RESERIALISED, ifJson((text) => rewrite(text, 0))],
    [RESERIALISED, ifJson((text) => rewrite(text, 2))],
    [RESERIALISED, ifJson((text) => rewrite(text, 4))],
    // Rails and Go escape these three characters.
    [RESERIALISED, ifJson((text) => rewrite(text, 0).replace(/[<>&]/g, escapeCharacter))],
  ],
  [
    [NEWLINE_ADDED, (text) => text.trimEnd()],
    [NEWLINE_ADDED, (text) => text.replace(/\r?\n$/, '')],
    [NEWLINE_LOST, (text) => `${text}\n`],
    [NEWLINE_LOST, (text) => `${text}\r\n`],
  ],
];

/** The fewest causes that explain the signature: none if it matches as it is, `undefined` if nothing explains it. */
export function findCauses(signature: Signature, body: Buffer, secrets: string[]): string[] | undefined {
  const keys = secrets.flatMap(keyGuesses);
  const explanations = bodyGuesses(body).flatMap((guess) =>
    keys
      .filter((key) => isSignedWith(key.value, signature, guess.value))
      .map((key) => [...guess.causes, ...key.causes]),
  );
  // Reserialising JSON also removes a trailing newline, so it weighs more and the simpler explanation wins.
  const weight = (causes: string[]): number => causes.length + (causes.includes(RESERIALISED) ? 1.5 : 0);
  return explanations.sort((one, other) => weight(one) - weight(other))[0];
}

function bodyGuesses(body: Buffer): Guess<Buffer>[] {
  let guesses: Guess<string>[] = [{ value: body.toString(), causes: [] }];
  for (const group of BODY_CHANGES) {
    const undone = guesses.flatMap(({ value, causes }) =>
      group
        .map(([cause, undo]) => ({ value: undo(value), causes: [...causes, cause] }))
        .filter((guess) => guess.value !== value),
    );
    guesses = [...guesses, ...undone];
  }
  const altered = guesses.slice(1).map(({ value, causes }) => ({ value: Buffer.from(value), causes }));
  return [{ value: body, causes: [] }, ...altered];
}

function keyGuesses(secret: string): Guess<string | Buffer>[] {
  const bare = secret.replace(/^whsec_/, '');
  const guesses: Guess<string | Buffer>[] = [
    { value: secret, causes: [] },
    bare === secret
      ? { value: `whsec_${secret}`, causes: ['The secret that is set lacks its whsec_ prefix. Set the whole of it.'] }
      : { value: bare, causes: ['It was signed without the whsec_ prefix. The key is the whole secret.'] },
  ];
  if (/^([\da-f]{2})+$/i.test(bare)) {
    const causes = ["It was signed with the secret hex-decoded. The key is the secret's text."];
    guesses.push({ value: Buffer.from(bare, 'hex'), causes });
  }
  if (/^(["']).+\1$/.test(secret)) {
    const causes = ['The secret that is set has quotes around it. Remove them.'];
    guesses.push({ value: secret.slice(1, -1), causes });
  }
  return guesses;
}

function ifJson(change: (text: string) => string): (text: string) => string {
  return (text) => {
    try {
      parseJsonObject(text);
      return change(text);
    } catch {
      return text;
    }
  };
}

function rewrite(text: string, indent: number): string {
  return stringifyJson(parseJson(text), indent) ?? text;
}
