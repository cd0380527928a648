import { freshDatabase, sql } from '../support/postgres.js';
import { describeReleases } from './suite.js';

describeReleases('PostgreSQL', async (dump) => {
  const url = await freshDatabase();
  await sql(url, dump);
  return { DATABASE_URL: url };
});
