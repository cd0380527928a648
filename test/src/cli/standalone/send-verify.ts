import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../support/scratch.js';
import { run } from '../in-process.js';

/** Runs `send` or `verify` in a folder that holds only `files`, with only these settings. */
export async function billhook(args, env, files = {}) {
  const [folder, before] = [scratchFolder(), process.cwd()];
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  process.chdir(folder);
  const { code, stdout, stderr } = await run(args, env).finally(() => process.chdir(before));
  return { code, output: stdout + stderr };
}
