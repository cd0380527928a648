import type { Client } from '@temporalio/client';
import type { StoreDeps } from '../store/account-transaction.js';

/** What a worker's code works with. */
export interface Deps extends StoreDeps {
  client: Client;
}
