import { createApiClient, type ApiClient, type Item, type Path, type Request } from '../../server/api/client.js';
import { dataDirOf, parseSettings, readEnvFile, type Environment } from '../../server/config/index.js';
import { secretsPath, simulationFolder } from '../../server/config/secrets.js';
import { localUrl } from '../../runtime/listen.js';
import { printList, type Format } from './listing.js';
import type { Terminal } from './terminal.js';

const API_SETTINGS = /^BILLHOOK_(API_|SUPPORT_TOKEN|READ_TOKEN)/;

export function settingsMatching(pattern: RegExp, environment: Environment): Environment {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => pattern.test(name)));
}

/** Checks only the API's settings, so that a mistake in another does not block an operator's command. */
export function connect({ environment }: Pick<Terminal, 'environment'>, { forSimulation = false } = {}): ApiClient {
  const settings = parseSettings(settingsMatching(API_SETTINGS, environment()));
  // A simulation uses the token in its own folder only if BILLHOOK_API_TOKEN is not set.
  const simulations = readEnvFile(secretsPath(simulationFolder(dataDirOf(environment())))).BILLHOOK_API_TOKEN;
  const lesser = [settings.BILLHOOK_SUPPORT_TOKEN?.[0], settings.BILLHOOK_READ_TOKEN?.[0], simulations];
  const token = settings.BILLHOOK_API_TOKEN?.[0] ?? (forSimulation ? lesser.findLast(Boolean) : lesser.find(Boolean));
  if (!token) {
    throw new Error(
      "BILLHOOK_API_TOKEN is not set. Set it, or set BILLHOOK_DATA_DIR to the service's data folder, which holds it.",
    );
  }
  const url = settings.BILLHOOK_API_URL ?? localUrl(settings.BILLHOOK_API_HOST, settings.BILLHOOK_API_PORT);
  return createApiClient(url, token);
}

export function hasCode(error: unknown, ...codes: string[]): error is Error {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

const LARGEST_PAGE = 1000;

/** Reads each page only when its items are wanted. */
export function readList<P extends Path<'GET'>>(
  api: ApiClient,
  path: P,
  request: Request<'GET', P> = {},
): AsyncGenerator<Item<P>> {
  return api.each('GET', path, { ...request, query: Object.assign({ limit: LARGEST_PAGE }, request.query) });
}

/** The ids of all the items, for a command that acts on each. */
export async function idsOf(items: AsyncIterable<{ id: string }>): Promise<string[]> {
  const ids = [];
  for await (const { id } of items) ids.push(id);
  return ids;
}

/** Prints the first `limit` items of a newest-first list. Tells the user if there are more, or none. */
export async function printNewest<P extends Path<'GET'>>(
  terminal: Terminal,
  path: P,
  query: Request<'GET', P>['query'],
  limit: number,
  format: Format<Item<P>>,
): Promise<void> {
  const request = { query: Object.assign({ limit: Math.min(limit + 1, LARGEST_PAGE) }, query) };
  let read = 0;
  async function* newest(): AsyncGenerator<Item<P>> {
    for await (const item of readList(connect(terminal), path, request)) {
      if (++read > limit) return;
      yield item;
    }
  }
  const printed = await printList(terminal, newest(), format);
  if (printed === 0) terminal.note('There are none.');
  if (printed && read > limit) terminal.note(`These are the newest ${limit}. --limit shows more.`);
}
