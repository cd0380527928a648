import { createApiClient, type ApiClient, type Reply } from '../../server/api/client.js';
import {
  dataDirOf,
  parseSettings,
  readEnvFile,
  settingsMatching,
  type Environment,
} from '../../server/config/index.js';
import { secretsPath, simulationFolder } from '../../server/config/secrets.js';
import { Failure } from '../../runtime/failure.js';
import { localUrl } from '../../runtime/listen.js';

const API_SETTINGS = /^BILLHOOK_(API_|SUPPORT_TOKEN|READ_TOKEN)/;

/** Checks only the API's settings, so that a mistake in another does not block an operator's command. */
export function connect(
  environment: Environment,
  { forSimulation = false, timeoutMs }: { forSimulation?: boolean; timeoutMs?: number } = {},
): ApiClient {
  const settings = parseSettings(settingsMatching(API_SETTINGS, environment));
  // A simulation uses the token in its own folder only if BILLHOOK_API_TOKEN is not set.
  const simulations = readEnvFile(secretsPath(simulationFolder(dataDirOf(environment)))).BILLHOOK_API_TOKEN;
  const lesser = [settings.BILLHOOK_SUPPORT_TOKEN?.[0], settings.BILLHOOK_READ_TOKEN?.[0], simulations];
  const token = settings.BILLHOOK_API_TOKEN?.[0] ?? (forSimulation ? lesser.findLast(Boolean) : lesser.find(Boolean));
  if (!token) {
    throw new Error(
      "BILLHOOK_API_TOKEN is not set. Set it, or set BILLHOOK_DATA_DIR to the service's data folder, which holds it.",
    );
  }
  const url = settings.BILLHOOK_API_URL ?? localUrl(settings.BILLHOOK_API_HOST, settings.BILLHOOK_API_PORT);
  return createApiClient(url, token, timeoutMs);
}

/** `undefined` if no service answers, or if the settings have no token to ask with. */
export async function statusOfService(
  environment: Environment,
  timeoutMs?: number,
): Promise<Reply<'GET', '/status'> | undefined> {
  try {
    return await connect(environment, { timeoutMs }).call('GET', '/status');
  } catch (error) {
    if (error instanceof Failure && !hasCode(error, 'unreachable', 'not_billhook')) throw error;
    return undefined;
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is Error {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
