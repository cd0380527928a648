#!/usr/bin/env node
import { readEnvironment } from '../config/index.js';
import { operatorCommands } from './operator/index.js';
import { runProgram, type Groups } from './operator/program.js';
import { createTerminal } from './operator/terminal.js';

const args = process.argv.slice(2);
const terminal = createTerminal(process, readEnvironment);

/** These bring the logger and Temporal's SDK with them, which an operator's command should not wait for. */
async function standaloneCommands(): Promise<Groups> {
  const [{ serveCommand }, { initCommand }, { demoCommand }, { doctorCommand }] = await Promise.all([
    import('./serve.js'),
    import('./init.js'),
    import('./demo.js'),
    import('./standalone/doctor.js'),
  ]);
  const [{ sendCommand }, { verifyCommand }, { rebatePayCommand }] = await Promise.all([
    import('./standalone/send.js'),
    import('./standalone/verify.js'),
    import('./standalone/rebatepay.js'),
  ]);
  return {
    'Running:': [serveCommand(), initCommand(), demoCommand(), doctorCommand(terminal)],
    'Setting up a provider:': [sendCommand(), verifyCommand(), rebatePayCommand(terminal)],
  };
}

const operator = operatorCommands(terminal);
const isOperatorCommand = Object.values(operator).some((group) => group.some((command) => command.name() === args[0]));
await runProgram(isOperatorCommand ? operator : { ...(await standaloneCommands()), ...operator }, args, terminal);
