#!/usr/bin/env node
import { Command } from 'commander';
import { demoCommand } from './demo.js';
import { initCommand } from './init.js';
import { serveCommand } from './serve.js';
import { sendCommand } from './standalone/send.js';
import { verifyCommand } from './standalone/verify.js';

const program = new Command('billhook').description(
  "Turns a billing provider's webhooks into a correct access answer and signed events.",
);

const groups: Record<string, Command[]> = {
  'Running:': [serveCommand(), initCommand(), demoCommand()],
  'Setting up a provider:': [sendCommand(), verifyCommand()],
};
for (const [heading, commands] of Object.entries(groups)) {
  for (const command of commands) program.addCommand(command.helpGroup(heading));
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(`billhook: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
