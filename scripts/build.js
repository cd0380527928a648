import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { followImports } from './entry-points.js';

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'], { stdio: 'inherit' });
cpSync('src/store/migrations', 'dist/src/store/migrations', { recursive: true });
cpSync('src/server/console/style.css', 'dist/src/server/console/style.css');
chmodSync('dist/src/cli/main.js', 0o755);

// Fails the build if an entry point's types lead into the server, whose libraries an application cannot compile.
const read = (file) => readFileSync(file, 'utf8');
const declarations = Object.values(JSON.parse(read('package.json')).exports).flatMap(({ types }) => types ?? []);
followImports(declarations, read);

const { openApiDocument } = await import('../dist/src/server/api/openapi.js');
const { describeRoutes } = await import('../dist/src/server/api/routes/index.js');
writeFileSync('dist/openapi.json', `${JSON.stringify(openApiDocument(describeRoutes()), null, 2)}\n`);
