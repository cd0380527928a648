import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const source = (name: string) => JSON.stringify(import.meta.resolve(`../../../../src/cli/standalone/${name}.ts`));

const PROGRAM = `
  import { Command } from ${JSON.stringify(import.meta.resolve('commander'))};
  import { sendCommand } from ${source('send')};
  import { verifyCommand } from ${source('verify')};
  await new Command().addCommand(sendCommand()).addCommand(verifyCommand()).parseAsync().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });`;

/** Runs `send` or `verify` in a folder that holds only `files`, with only these settings. */
export async function billhook(args: string[], env: Record<string, string>, files = {}) {
  const cwd = await mkdtemp(join(tmpdir(), 'billhook-'));
  try {
    for (const [name, content] of Object.entries(files)) await writeFile(join(cwd, name), content);
    const node = ['--import', import.meta.resolve('tsx'), '--input-type=module', '--eval', PROGRAM];
    return await new Promise((resolve) =>
      execFile(process.execPath, [...node, ...args], { cwd, env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, output: stdout + stderr }),
      ),
    );
  } finally {
    await rm(cwd, { recursive: true });
  }
}
