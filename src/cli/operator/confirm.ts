import { createInterface } from 'node:readline';
import type { Terminal } from './terminal.js';

/** Throws unless a person types yes. Each command that calls this has `--yes` to skip the question. */
export async function confirm(terminal: Terminal, warning: string): Promise<void> {
  if (!terminal.input.isTTY)
    throw new Error(`${warning} Nothing was changed, since there is nobody to ask. Pass --yes.`);
  terminal.note(`${warning} Type yes to go on.`);
  const lines = createInterface(terminal.input);
  const answer = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (String(answer.value).trim().toLowerCase() !== 'yes') throw new Error('Nothing was changed.');
}
