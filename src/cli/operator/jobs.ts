/** The commands that run a job on the whole installation. */
import type { Command } from 'commander';
import { command } from './arguments.js';
import { count } from '../../runtime/words.js';
import { follow, jobProgress } from './follow.js';
import type { Terminal } from './terminal.js';

export const jobCommands = [rekeyCommand];

function rekeyCommand(terminal: Terminal): Command {
  return command('rekey', {
    summary: 'seal everything again with the first key, and say when the others can go',
    details: 'First restart every process with BILLHOOK_ENCRYPTION_KEY=old,new, and then again with new,old.',
    examples: ['billhook rekey'],
  }).action(async () => {
    const { id } = await terminal.api.call('POST', '/rekey');
    terminal.note(`Started ${id}. It goes on even if you stop this command, or billhook.`);
    terminal.note('If there is an old key, every process first gets two minutes to stop sealing with it.');
    const report = await follow(terminal, () => terminal.api.call('GET', '/rekey'), jobProgress);
    if (report.state === 'failed') throw new Error(`Keep the old key. ${String(report.failure)}`);
    terminal.answer(report, [
      `Sealed ${count(report.resealed, 'value')} again. Nothing in the store, and no running workflow, needs another key than the first.`,
      'The others can go from BILLHOOK_ENCRYPTION_KEY. Keep each with the backups that were made under it.',
    ]);
  });
}
