/** The operator's commands and the standalone ones in this process, since a process of their own takes seconds. */
import assert from 'node:assert/strict';
import { Readable, Writable } from 'node:stream';
import { operatorCommands } from '../../../src/cli/operator/index.js';
import { runProgram } from '../../../src/cli/operator/program.js';
import { createTerminal } from '../../../src/cli/operator/terminal.js';
import { doctorCommand } from '../../../src/cli/standalone/doctor.js';
import { migrateCommand } from '../../../src/cli/standalone/migrate.js';
import { rebatePayCommand } from '../../../src/cli/standalone/rebatepay.js';
import { sendCommand } from '../../../src/cli/standalone/send.js';
import { verifyCommand } from '../../../src/cli/standalone/verify.js';

export async function run(args, env, { input = '', tty = false, stdout = undefined } = {}) {
  const output = { stdout: '', stderr: '' };
  const sink = (name) =>
    new Writable({
      write(chunk, _, done) {
        output[name] += chunk;
        done();
      },
    });
  const stdin = Object.assign(Readable.from([Buffer.from(input)]), { isTTY: tty });
  const host = { stdin, stdout: stdout ?? sink('stdout'), stderr: sink('stderr'), exitCode: 0 };
  const terminal = createTerminal(host, () => env);
  const standalone = [doctorCommand, migrateCommand, rebatePayCommand, sendCommand, verifyCommand].map((command) =>
    command(terminal),
  );
  await runProgram({ ...operatorCommands(terminal), 'Standalone:': standalone }, args, terminal);
  return { code: host.exitCode, ...output };
}

export function apiSettings(system) {
  return { BILLHOOK_API_URL: system.service.apiUrl, BILLHOOK_API_TOKEN: system.env.BILLHOOK_API_TOKEN };
}

/** Commands are written as one string where no argument holds a space. */
export function operatorOf(system) {
  const attempt = (words, { env = {}, ...options } = {}) =>
    run(Array.isArray(words) ? words : words.split(' '), { ...apiSettings(system), ...env }, options);

  async function expecting(code, words, options) {
    const result = await attempt(words, options);
    assert.equal(result.code, code, result.stdout + result.stderr);
    return result;
  }
  return {
    succeeds: (words, options) => expecting(0, words, options),
    async fails(words, why, options) {
      const result = await expecting(1, words, options);
      assert.match(result.stderr, why);
      return result;
    },
    json: async (words, code = 0) => JSON.parse((await expecting(code, `${words} --json`)).stdout),
  };
}

/** A uuid as Recurly's console shows it. */
export const asInConsole = (uuid) => uuid.toUpperCase().replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
