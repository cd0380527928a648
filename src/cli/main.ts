#!/usr/bin/env node
import { readEnvironment } from '../server/config/index.js';
import { allCommands } from './commands.js';
import { runProgram } from './operator/program.js';
import { createTerminal } from './operator/terminal.js';

const terminal = createTerminal(process, readEnvironment);
await runProgram(allCommands(terminal), process.argv.slice(2), terminal);
