/** Works out which files and packages an entry point needs, from what it imports. */
import { posix } from 'node:path';
import ts from 'typescript';

/** Where the code and the types that an application loads may come from. */
const PUBLIC = /^dist\/(src\/(sdk|billing)\/|src\/runtime\/(json|deadline)\.|workflows\/(messages|inputs)\.)/;

/**
 * Follows the imports of built files: from code to code, and from declarations to declarations. `read` returns a
 * file's text. Throws if the imports lead into the server.
 */
export function followImports(entries, read) {
  const files = new Map(entries.map((entry) => [posix.normalize(entry), 'package.json']));
  const packages = new Set();
  for (const [file, importer] of files) {
    if (!PUBLIC.test(file)) throw new Error(`${importer} imports ${file}, which is part of the server.`);
    for (const { fileName: name } of ts.preProcessFile(read(file)).importedFiles) {
      if (name.startsWith('.')) {
        const target = posix.join(posix.dirname(file), file.endsWith('.d.ts') ? name.replace(/\.js$/, '.d.ts') : name);
        if (!files.has(target)) files.set(target, file);
      } else if (!name.startsWith('node:')) packages.add(/^(@[^/]+\/)?[^/]+/.exec(name)[0]);
    }
  }
  return { files: [...files.keys()], packages: [...packages].sort() };
}
