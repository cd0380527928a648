import type { Client } from '@temporalio/client';
import type { StoreDeps } from '../store/account-transaction.js';
import type { Backlog } from '../temporal/backlog.js';

/** The dependencies of the code that runs in a worker. */
export interface Deps extends StoreDeps {
  client: Client;
  backlog: Backlog;
  wakeEndpoints: () => Promise<void>;
}
