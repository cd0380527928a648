/** The access answer: from the store alone, except where the store cannot yet be trusted to say no. */
import { accessDocument } from '../billing/access.js';
import type { AccessDocument } from '../billing/model.js';
import { MINUTE, SECOND } from '../billing/time.js';
import { refreshAccount } from '../temporal/start.js';
import { prepareAccountRead, type AccountKey } from '../store/accounts.js';
import { readInstallation, syncProblem } from '../store/installation.js';
import { Problem } from './problem.js';
import type { ApiDependencies } from './route.js';
import { TIMEOUT_MS, throughTemporal } from './temporal.js';

type Answer = (account: AccountKey) => Promise<AccessDocument>;

export interface Answers {
  stored: Answer;
  access: Answer;
  refresh: Answer;
  /** Refuses with 503 while Recurly cannot be followed. Returns whether the store has all that Recurly has. */
  checkRecurly: () => Promise<boolean>;
}

/** Asking about an account on every read would take the allowance that the import needs. */
const ASKED_HOLDS_FOR = MINUTE;

export function createAnswers({ db, client, sealer }: ApiDependencies): Answers {
  const read = prepareAccountRead(db);
  const stored: Answer = async (key) => accessDocument(key.provider, key.code, await read(key), Date.now());
  const asked = new Set<string>();
  let askedSince = 0;
  let soundUntil = 0;

  async function checkRecurly(): Promise<boolean> {
    if (Date.now() < soundUntil) return true;
    const installation = await readInstallation(db);
    const problem = syncProblem(installation);
    if (problem) throw new Problem(503, problem.code, problem.message);
    if (!installation.importedAt || installation.announceDue === 'all') return false;
    soundUntil = Date.now() + SECOND;
    askedSince = 0;
    return true;
  }

  async function askRecurly(key: AccountKey): Promise<AccessDocument> {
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
    if (document.override || asked.has(key.code)) return document;
    // A yes is right, but may lack the plan of a subscription not imported yet. That is worth asking, but not a 503.
    const answer = await (document.access ? askRecurly(key).catch(() => document) : askRecurly(key));
    asked.add(key.code);
    return answer;
  }

  return {
    stored,
    checkRecurly,
    async access(key) {
      if (key.provider !== 'recurly') return stored(key);
      try {
        return await ((await checkRecurly()) ? stored(key) : whileIncomplete(key));
      } catch (error) {
        // An operator's word needs no provider.
        const document = error instanceof Problem ? await stored(key) : undefined;
        if (document?.override) return document;
        throw error;
      }
    },
    async refresh(key) {
      // ReBate Pay has no way to be asked.
      if (key.provider !== 'recurly') return stored(key);
      await checkRecurly();
      return askRecurly(key);
    },
  };
}
