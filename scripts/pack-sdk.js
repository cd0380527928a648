// Packs billhook-sdk from dist/. Arguments, such as --pack-destination, are passed to `npm pack`.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { followImports } from './entry-points.js';

const read = (file) => readFileSync(file, 'utf8');
const main = JSON.parse(read('package.json'));
const pick = (names, valueOf) => Object.fromEntries(names.map((name) => [name, valueOf(name)]));

const modules = ['./client', './workflow', './messages'];
const { files, packages } = followImports(
  modules.flatMap((name) => Object.values(main.exports[name])),
  read,
);

const unlisted = packages.filter((name) => !main.dependencies[name]);
if (unlisted.length > 0) throw new Error(`The SDK imports ${unlisted.join(', ')}, which billhook does not depend on.`);
// A workflow must use the same copy of Temporal's packages as its worker, and the client needs none of them.
const peers = packages.filter((name) => name.startsWith('@temporalio/'));

const manifest = {
  name: 'billhook-sdk',
  description: "billhook's client, workflow helpers and OpenAPI file, without the server",
  ...pick(['version', 'license', 'private', 'type', 'engines'], (field) => main[field]),
  exports: pick([...modules, './openapi.json', './package.json'], (name) => main.exports[name]),
  dependencies: pick(
    packages.filter((name) => !peers.includes(name)),
    (name) => main.dependencies[name],
  ),
  peerDependencies: pick(peers, (name) => `^${main.dependencies[name]}`),
  peerDependenciesMeta: pick(peers, () => ({ optional: true })),
};

const folder = mkdtempSync(join(tmpdir(), 'billhook-sdk-'));
try {
  for (const file of [...files, main.exports['./openapi.json'], 'LICENSE']) cpSync(file, join(folder, file));
  cpSync('src/sdk/README.md', join(folder, 'README.md'));
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  // `npm run` names its own script, which works on Windows too.
  execFileSync(process.execPath, [process.env.npm_execpath, 'pack', folder, ...process.argv.slice(2)], {
    stdio: 'inherit',
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
