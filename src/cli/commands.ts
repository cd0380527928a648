import { demoCommand } from './demo.js';
import { initCommand } from './init.js';
import { operatorCommands } from './operator/index.js';
import type { Groups } from './operator/program.js';
import type { Terminal } from './operator/terminal.js';
import { serveCommand } from './serve.js';
import { doctorCommand } from './standalone/doctor.js';
import { migrateCommand } from './standalone/migrate.js';
import { rebatePayCommand } from './standalone/rebatepay.js';
import { sendCommand } from './standalone/send.js';
import { verifyCommand } from './standalone/verify.js';

export function allCommands(terminal: Terminal): Groups {
  return {
    'Running:': [serveCommand(), initCommand(), migrateCommand(terminal), demoCommand(), doctorCommand(terminal)],
    'Setting up a provider:': [sendCommand(terminal), verifyCommand(terminal), rebatePayCommand(terminal)],
    ...operatorCommands(terminal),
  };
}
