import { createSealer } from '../../../src/seal.js';
import { install } from '../../../src/store/installation.js';
import { openPostgres } from '../../../src/store/open.js';
import { freshDatabase } from '../../support/postgres.js';
import { describeRowsRead } from './rows-read.js';

async function openStore() {
  const store = { ...(await openPostgres(await freshDatabase())), sealer: createSealer(Buffer.alloc(32)) };
  await install(store.db, store.sealer.fingerprint);
  return store;
}

describeRowsRead('PostgreSQL', openStore, 100_000);
