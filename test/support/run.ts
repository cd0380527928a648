/** `npm test`. The Temporal tests spend much of their time waiting, so the quick tests run beside them. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** The slow files start first, and the longest of them before the rest, so that none is left to run alone at the end. */
const SLOW = /useSystem|startSystem|testEnvironment|startApplication|spawnServe|startTemporalServer/;

const files = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.temporal.ts'))
  .map((name) => ({ path: join('test', name), text: readFileSync(join('test', name), 'utf8') }))
  .sort((a, b) => Number(SLOW.test(b.text)) - Number(SLOW.test(a.text)) || b.text.length - a.text.length)
  .map(({ path }) => path);

// Temporal's server is written in Go. With more memory it spends less time on garbage, which matters most when it is emulated.
process.env.GOGC ??= '400';

function mocha(args, stdout) {
  const program = createRequire(import.meta.url).resolve('mocha/bin/mocha.js');
  const child = spawn(process.execPath, [program, ...args], { stdio: ['ignore', stdout, 'inherit'] });
  return { stdout: child.stdout, passed: once(child, 'close').then(([code]) => code === 0) };
}

const temporal = mocha(
  ['--parallel', '--jobs', '4', '--require', 'test/support/one-temporal.ts', ...files, ...process.argv.slice(2)],
  'inherit',
);
const quick = mocha(
  ['--parallel', '--jobs', '2', '--require', 'test/support/no-temporal.ts', 'test/**/*.test.ts'],
  'pipe',
);

// The quick tests' report is held back, so that the two reports are not mixed.
const [report, ...passed] = await Promise.all([text(quick.stdout), temporal.passed, quick.passed]);
process.stdout.write(report);
const [ofTemporal, ofQuick] = passed.map((each) => (each ? 'passed' : 'FAILED'));
console.log(`The Temporal tests ${ofTemporal}, and the quick tests ${ofQuick}.`);
process.exitCode = passed.every(Boolean) ? 0 : 1;
