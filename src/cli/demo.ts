import { Command } from 'commander';
import { readEnvironment } from '../server/config/index.js';
import { exitSoon, stopSignal } from '../runtime/stops.js';

export function demoCommand(): Command {
  return new Command('demo')
    .summary("play a subscription's life through the real service")
    .description(
      'Plays subscriptions through the real ingress, workflows and API, against simulated providers. It keeps to its own namespaces and a temporary store, and stays up for `billhook sim`.',
    )
    .option('--exit', 'end when the story does, with status 1 if any answer was wrong')
    .addHelpText('after', '\nExamples:\n  billhook demo\n  billhook demo --exit')
    .action(async ({ exit = false }: { exit?: boolean }) => {
      const { runDemo } = await import('../dev/demo/run.js');
      const allRight = await runDemo(readEnvironment(), { stayUp: !exit, stopped: stopSignal() }).finally(exitSoon);
      if (!allRight) process.exitCode = 1;
    });
}
