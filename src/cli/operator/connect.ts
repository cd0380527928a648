import { createApiClient, type ApiClient, type Request } from '../../api/client.js';
import { parseSettings, type Environment } from '../../config/index.js';
import { localUrl } from '../../listen.js';
import type { Terminal } from './terminal.js';

const API_SETTINGS = /^BILLHOOK_(API_|READ_TOKEN)/;

export function settingsLike(pattern: RegExp, environment: Environment): Environment {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => pattern.test(name)));
}

/** Only its own settings are checked: a mistake in the service's must not keep an operator from asking. */
export function connect({ environment }: Pick<Terminal, 'environment'>): ApiClient {
  const settings = parseSettings(settingsLike(API_SETTINGS, environment()));
  const token = settings.BILLHOOK_API_TOKEN ?? settings.BILLHOOK_READ_TOKEN;
  if (!token) {
    throw new Error(
      "BILLHOOK_API_TOKEN is not set. Set it, or set BILLHOOK_DATA_DIR to the service's data folder, which holds it.",
    );
  }
  const url = settings.BILLHOOK_API_URL ?? localUrl(settings.BILLHOOK_API_HOST, settings.BILLHOOK_API_PORT);
  const api = createApiClient(url, token);

  // The API's own words are for a programmer who is writing the header.
  function reword(error: unknown): never {
    if (hasCode(error, 'unauthorized'))
      error.message = `The API at ${url} refuses the token. Set BILLHOOK_API_TOKEN to the one that the service has.`;
    throw error;
  }
  return {
    call: <Reply>(method: string, route: string, request?: Request) =>
      api.call<Reply>(method, route, request).catch(reword),
    async *each<Item>(method: string, route: string, request?: Request) {
      try {
        yield* api.each<Item>(method, route, request);
      } catch (error) {
        reword(error);
      }
    },
  };
}

export function hasCode(error: unknown, ...codes: string[]): error is Error {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

const LARGEST_PAGE = 1000;

export async function readList<Item>(
  api: ApiClient,
  route: string,
  query: Request['query'] = {},
  most = Infinity,
): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of api.each<Item>('GET', route, { query: { ...query, limit: Math.min(most, LARGEST_PAGE) } })) {
    if (items.push(item) >= most) break;
  }
  return items;
}

/** The head of a list that runs from the newest. It says so when that is not all, or is nothing. */
export async function readNewest<Item>(
  terminal: Terminal,
  route: string,
  query: Request['query'],
  limit: number,
): Promise<Item[]> {
  const items = await readList<Item>(connect(terminal), route, query, limit + 1);
  if (items.length > limit) terminal.note(`These are the newest ${limit}. --limit shows more.`);
  if (items.length === 0) terminal.note('There are none.');
  return items.slice(0, limit);
}
