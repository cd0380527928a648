import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'], { stdio: 'inherit' });
cpSync('src/store/migrations', 'dist/src/store/migrations', { recursive: true });
cpSync('src/server/console/style.css', 'dist/src/server/console/style.css');
chmodSync('dist/src/cli/main.js', 0o755);
