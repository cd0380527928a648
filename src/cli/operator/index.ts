import { accountsCommand } from './accounts.js';
import { compareCommand } from './compare/index.js';
import { deliveriesCommand, retryCommand } from './deliveries.js';
import { endpointsCommand } from './endpoints.js';
import { eraseCommand } from './erase.js';
import { featuresCommand } from './features.js';
import { jobCommands } from './jobs.js';
import { listCommand } from './list.js';
import { dismissCommand, notificationsCommand, replayCommand } from './notifications.js';
import { blockCommand, clearCommand, grantCommand } from './overrides.js';
import type { Groups } from './program.js';
import { reconcileCommand, reimportCommand } from './reconcile.js';
import { refreshCommand } from './refresh.js';
import { showCommand } from './show.js';
import { signalCommand } from './signal.js';
import { simCommand } from './sim.js';
import { statusCommand } from './status.js';
import type { Terminal } from './terminal.js';
import { timelineCommand } from './timeline.js';

export function operatorCommands(terminal: Terminal): Groups {
  const groups = {
    'Inspecting:': [showCommand, accountsCommand, listCommand, timelineCommand, statusCommand, compareCommand],
    'Acting on accounts:': [refreshCommand, grantCommand, blockCommand, clearCommand, signalCommand, eraseCommand],
    'Notifications in:': [notificationsCommand, replayCommand, dismissCommand, reconcileCommand, reimportCommand],
    'Events out:': [endpointsCommand, deliveriesCommand, retryCommand],
    'The whole installation:': [featuresCommand, ...jobCommands],
    'Developing:': [simCommand],
  };
  return Object.fromEntries(
    Object.entries(groups).map(([heading, commands]) => [heading, commands.map((make) => make(terminal))]),
  );
}
