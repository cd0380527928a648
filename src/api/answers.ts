/** The access answer: from the store alone, except where the store cannot yet be trusted to say no. */
import { accessDocument } from '../billing/access.js';
import type { AccessDocument, Provider } from '../billing/model.js';
import { MINUTE, SECOND } from '../billing/time.js';
import { refreshAccount } from '../temporal/start.js';
import { prepareAccountRead, type AccountKey } from '../store/accounts.js';
import { definitions } from '../providers/index.js';
import { readInstallation } from '../store/installation.js';
import { Problem } from './problem.js';
import type { ApiDependencies } from './route.js';
import { TIMEOUT_MS, throughTemporal } from './temporal.js';

type Answer = (account: AccountKey) => Promise<AccessDocument>;

export interface Answers {
  stored: Answer;
  access: Answer;
  refresh: Answer;
  /** Refuses with 503 while the provider cannot be followed. Returns whether its import is complete. */
  checkProvider: (provider: Provider) => Promise<boolean>;
}

/** Asking about an account on every read would use up the rate limit that the import needs. */
const ASKED_HOLDS_FOR = MINUTE;

export function createAnswers({ db, client, sealer }: ApiDependencies): Answers {
  const read = prepareAccountRead(db);
  const stored: Answer = async (key) => accessDocument(key.provider, key.code, await read(key), Date.now());
  const asked = new Set<string>();
  let askedSince = 0;
  const completeUntil = new Map<Provider, number>();

  async function checkProvider(provider: Provider): Promise<boolean> {
    const definition = definitions[provider];
    if (definition.state === 'folded' || Date.now() < (completeUntil.get(provider) ?? 0)) return true;
    const installation = await readInstallation(db);
    const problem = definition.syncProblem(installation);
    if (problem) throw new Problem(503, problem.code, problem.message);
    if (!definition.hasImported(installation) || installation.announceDue === 'all') return false;
    completeUntil.set(provider, Date.now() + SECOND);
    askedSince = 0;
    return true;
  }

  async function askProvider(key: AccountKey): Promise<AccessDocument> {
    await throughTemporal(client, () =>
      refreshAccount(client, sealer.toAccountRef(key.provider, key.code), TIMEOUT_MS),
    );
    return stored(key);
  }

  /** During the import, and after a restore. */
  async function whileIncomplete(key: AccountKey): Promise<AccessDocument> {
    if (Date.now() > askedSince + ASKED_HOLDS_FOR) {
      asked.clear();
      askedSince = Date.now();
    }
    const document = await stored(key);
    if (document.override || asked.has(`${key.provider}:${key.code}`)) return document;
    // A yes is right, but may lack the plan of a subscription not imported yet. That is worth asking, but not a 503.
    const answer = await (document.access ? askProvider(key).catch(() => document) : askProvider(key));
    asked.add(`${key.provider}:${key.code}`);
    return answer;
  }

  return {
    stored,
    checkProvider,
    async access(key) {
      try {
        return await ((await checkProvider(key.provider)) ? stored(key) : whileIncomplete(key));
      } catch (error) {
        // An override needs no provider.
        const document = error instanceof Problem ? await stored(key) : undefined;
        if (document?.override) return document;
        throw error;
      }
    },
    async refresh(key) {
      await checkProvider(key.provider);
      return definitions[key.provider].state === 'fetched' ? askProvider(key) : stored(key);
    },
  };
}
