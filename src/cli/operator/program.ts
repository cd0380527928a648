import { Command, CommanderError } from 'commander';
import type { Terminal } from './terminal.js';

/** Commands, by their heading in --help. */
export type Groups = Record<string, Command[]>;

export async function runProgram(groups: Groups, args: string[], terminal: Terminal): Promise<void> {
  const program = new Command('billhook')
    .description("Turns a billing provider's webhooks into a correct access answer and signed events.")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText('after', '\n`billhook <command> --help` shows its options, with examples.')
    .hook('preAction', (_, command) => {
      terminal.json = command.optsWithGlobals<{ json?: boolean }>().json ?? false;
    });
  for (const [heading, commands] of Object.entries(groups)) {
    for (const command of commands) program.addCommand(command.helpGroup(heading));
  }
  redirectOutput(terminal, program);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) terminal.note(linesOf(`billhook: ${messageOf(error)}`));
    if (!(error instanceof CommanderError && error.exitCode === 0)) terminal.fail();
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Commander's errors quote the arguments, which may have been pasted from a ticket. */
function redirectOutput(terminal: Terminal, command: Command): void {
  command.exitOverride().configureOutput({
    writeOut: (text) => terminal.print(linesOf(text)),
    writeErr: (text) => terminal.note(linesOf(text)),
  });
  for (const subcommand of command.commands) redirectOutput(terminal, subcommand);
}

function linesOf(text: string): string[] {
  return text.trimEnd().split('\n');
}
