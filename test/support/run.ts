/** `npm test`. The Temporal tests spend much of their time waiting, so the quick tests run beside them. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** These files start first, so that none of them is left to run alone at the end. */
const LONG = /workflows|healing|lockout|simulation|erase|operator|watch-schedule|temporal-server/;

const files = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.temporal.ts'))
  .sort((a, b) => Number(LONG.test(b)) - Number(LONG.test(a)) || a.localeCompare(b))
  .map((name) => join('test', name));

function mocha(args, stdout) {
  const program = createRequire(import.meta.url).resolve('mocha/bin/mocha.js');
  const child = spawn(process.execPath, [program, ...args], { stdio: ['ignore', stdout, 'inherit'] });
  return { stdout: child.stdout, passed: once(child, 'close').then(([code]) => code === 0) };
}

const temporal = mocha(
  ['--parallel', '--jobs', '4', '--require', 'test/support/one-temporal.ts', ...files, ...process.argv.slice(2)],
  'inherit',
);
const quick = mocha(['--require', 'test/support/no-temporal.ts', 'test/**/*.test.ts'], 'pipe');

// The quick tests' report is held back, so that the two reports are not mixed.
const [report, ...passed] = await Promise.all([text(quick.stdout), temporal.passed, quick.passed]);
process.stdout.write(report);
const [ofTemporal, ofQuick] = passed.map((each) => (each ? 'passed' : 'FAILED'));
console.log(`The Temporal tests ${ofTemporal}, and the quick tests ${ofQuick}.`);
process.exitCode = passed.every(Boolean) ? 0 : 1;
