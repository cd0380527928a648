/** Opens the Temporal server and the store that the settings name, or else the embedded ones. */
import { join } from 'node:path';
import type { Client } from '@temporalio/client';
import { Failure } from '../runtime/failure.js';
import { lockFolder } from '../store/lock.js';
import { openEmbedded, openPostgres, type DbWithSealer, type Store } from '../store/open.js';
import { databaseUrl, targetOf, type Settings } from './config/index.js';
import { findTemporalCli } from '../temporal/embedded/temporal-cli.js';
import { startTemporalServer } from '../temporal/embedded/temporal-server.js';
import type { ProcessDeps } from './config/process.js';
import type { TemporalTarget } from '../temporal/connect.js';

export interface Backend extends DbWithSealer {
  client: Client;
}

export function openStore(settings: Settings, throwaway: boolean, say?: (message: string) => void): Promise<Store> {
  const url = databaseUrl(settings);
  return url ? openPostgres(url, say) : openEmbedded(join(settings.BILLHOOK_DATA_DIR, 'store'), { throwaway });
}

export async function reachTemporal(
  { settings, log, stops }: Pick<ProcessDeps, 'settings' | 'log' | 'stops'>,
  { anyPort = false, throwaway = false },
): Promise<{ target: TemporalTarget; uiUrl: string | undefined }> {
  const { TEMPORAL_ADDRESS: address, TEMPORAL_UI_URL: uiUrl } = settings;
  if (address) return { target: targetOf(settings, address), uiUrl };

  const folder = join(settings.BILLHOOK_DATA_DIR, 'temporal');
  stops.add(lockFolder(folder));
  const cli = await findTemporalCli({ configured: settings.TEMPORAL_CLI, say: (line) => log.info(line) });
  const ports = anyPort ? {} : { port: 7233, uiPort: 8233 };
  const server = await startTemporalServer({ cli, ...ports, throwaway, file: join(folder, 'temporal.db') });
  stops.add(server.stop);
  stops.watch(
    server.exited.then(() => Promise.reject(new Failure('temporal', 'The embedded Temporal server stopped.'))),
  );
  return { target: { address: server.address }, uiUrl: server.uiUrl };
}
