#!/usr/bin/env node
import { readEnvironment } from '../server/config/index.js';
import { demoCommand } from './demo.js';
import { initCommand } from './init.js';
import { operatorCommands } from './operator/index.js';
import { runProgram } from './operator/program.js';
import { createTerminal } from './operator/terminal.js';
import { serveCommand } from './serve.js';
import { doctorCommand } from './standalone/doctor.js';
import { migrateCommand } from './standalone/migrate.js';
import { rebatePayCommand } from './standalone/rebatepay.js';
import { sendCommand } from './standalone/send.js';
import { verifyCommand } from './standalone/verify.js';

const terminal = createTerminal(process, readEnvironment);
const groups = {
  'Running:': [serveCommand(), initCommand(), migrateCommand(terminal), demoCommand(), doctorCommand(terminal)],
  'Setting up a provider:': [sendCommand(terminal), verifyCommand(terminal), rebatePayCommand(terminal)],
  ...operatorCommands(terminal),
};
await runProgram(groups, process.argv.slice(2), terminal);
