import { clientFor } from '../../src/temporal/user-workflows.js';
import { freshDatabase, sql } from '../support/postgres.js';
import { freshNamespace } from '../support/temporal.js';
import { describeReleases } from './suite.js';

async function load(dump) {
  const url = await freshDatabase();
  await sql(url, dump);
  return { DATABASE_URL: url };
}

describeReleases('PostgreSQL', load, async (namespace) => clientFor((await freshNamespace()).client, namespace));
