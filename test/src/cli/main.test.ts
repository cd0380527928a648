import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

/** The packages that a file loads before it runs, through its static imports and theirs, each with a file that names it. */
function packagesOf(entry) {
  const [files, packages] = [new Set([entry.href]), {}];
  for (const file of files) {
    const text = readFileSync(new URL(file), 'utf8');
    for (const [, name] of text.matchAll(/^(?:import|export) (?!type\b)[^;=]*?from '([^']+)';/gm)) {
      if (name.startsWith('.')) files.add(new URL(name.replace(/\.js$/, '.ts'), file).href);
      else packages[name] ??= file;
    }
  }
  return packages;
}

describe("a command's start", () => {
  it('loads no large package that only some commands use', () => {
    const packages = packagesOf(new URL('../../../src/cli/main.ts', import.meta.url));
    assert.ok('commander' in packages && 'zod' in packages);
    const large = /^(@temporalio\/|drizzle-orm|(pg|koa|pino|recurly|yaml|raw-body)$)/;
    assert.deepEqual(
      Object.entries(packages).filter(([name]) => large.test(name)),
      [],
    );
  });
});
