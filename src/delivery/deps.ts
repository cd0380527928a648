import type { Client } from '@temporalio/client';
import type { StoreDeps } from '../store/account-transaction.js';
import type { Backlog } from '../temporal/backlog.js';

/** What a worker's code works with. */
export interface Deps extends StoreDeps {
  client: Client;
  backlog: Backlog;
}
