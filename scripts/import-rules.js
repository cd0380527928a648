/** ESLint rules about the project's own imports. Type-only and dynamic imports count too. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

function importsOf(file, text = readFileSync(file, 'utf8')) {
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .flatMap(({ fileName, pos }) =>
      ['.ts', '.tsx'].map((ending) => ({ pos, target: resolve(dirname(file), fileName.replace(/\.js$/, ending)) })),
    )
    .filter(({ target }) => existsSync(target));
}

/** A rule that reports each import for which `check` has a message. */
function importRule(check) {
  return {
    meta: { schema: false },
    create: ({ filename, sourceCode, options, report }) => ({
      Program() {
        for (const { pos, target } of importsOf(filename, sourceCode.text)) {
          const message = check(filename, target, ...options);
          if (message) report({ loc: sourceCode.getLocFromIndex(pos), message });
        }
      },
    }),
  };
}

const graph = new Map();

function pathBetween(from, to, seen = new Set()) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  if (!graph.has(from)) graph.set(from, importsOf(from));
  for (const { target } of graph.get(from)) {
    const rest = pathBetween(target, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

export const importRules = {
  /** `allowed` lists the folders that a file may import from, as paths from the project's root. */
  folders: importRule((file, target, allowed) => {
    if (allowed.some((folder) => relative(ROOT, target).startsWith(`${folder}/`))) return undefined;
    return `This folder may import only from ${allowed.join(', ')}.`;
  }),
  'no-circle': importRule((file, target) => {
    const path = pathBetween(target, file);
    return path && `This import makes a circle: ${path.map((each) => relative(ROOT, each)).join(' → ')}.`;
  }),
};
