import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { scratchFolder } from '../support/scratch.js';
import { describeReleases } from './suite.js';

describeReleases('PGlite', async (dump) => {
  const folder = scratchFolder();
  const database = await PGlite.create(join(folder, 'store'));
  await database.exec(dump);
  await database.close();
  return { BILLHOOK_DATA_DIR: folder };
});
