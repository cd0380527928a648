import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { followImports } from '../../scripts/entry-points.js';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Builds one file by itself, which is quick. Inferred types need the whole program, so the real build checks those. */
function build(file) {
  if (file === 'dist/src/sdk/testing/api.d.ts') return '';
  const source = readFileSync(file.replace(/^dist\/(.*?)\.(d\.ts|js)$/, '$1.ts'), 'utf8');
  const compilerOptions = { target: 'es2023', module: 'esnext', verbatimModuleSyntax: true };
  return (file.endsWith('.d.ts') ? ts.transpileDeclaration : ts.transpileModule)(source, { compilerOptions })
    .outputText;
}

describe('the entry points', () => {
  for (const [name, { types }] of Object.entries(exports).filter(([, { types }]) => types)) {
    it(`gives ${name} types that need neither the server nor any package but Temporal's`, () => {
      const { packages } = followImports([types], build);
      assert.deepEqual(
        packages.filter((each) => !each.startsWith('@temporalio/')),
        [],
      );
    });
  }

  it('loads two small packages for the client, and none of the server', () => {
    assert.deepEqual(followImports([exports['./client'].default], build).packages, [
      'lossless-json',
      'standardwebhooks',
    ]);
  });

  it('follows each kind of import, in code and in declarations', () => {
    const texts = {
      'dist/src/sdk/a.js': "export * from './b.js'; import 'node:fs'; await import('late/part');",
      'dist/src/sdk/b.js': "import { x } from '@scope/name/part'; import './a.js';",
      'dist/src/sdk/a.d.ts': "export declare const a: import('../billing/c.js').C;",
      'dist/src/billing/c.d.ts': "import type { T } from 'types';",
    };
    const { files, packages } = followImports(['./dist/src/sdk/a.js', './dist/src/sdk/a.d.ts'], (file) => texts[file]);
    assert.deepEqual(files.sort(), Object.keys(texts).sort());
    assert.deepEqual(packages, ['@scope/name', 'late', 'types']);
  });

  it('names the file that leads into the server', () => {
    assert.throws(
      () => followImports(['dist/src/sdk/a.d.ts'], () => "import type { Db } from '../store/open.js';"),
      /sdk\/a.d.ts imports dist\/src\/store\/open.d.ts, which is part of the server/,
    );
  });
});
