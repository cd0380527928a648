/** Answers access questions from the store. While the store is incomplete, a denial is checked with the provider. */
import { whileIncomplete } from '../../billing/access.js';
import type { AccessDocument, Provider } from '../../billing/model.js';
import { SECOND, type Clock } from '../../billing/time.js';
import { refreshAccount } from '../../temporal/start.js';
import { prepareAccountRead, type AccountKey } from '../../store/accounts.js';
import { definitions } from '../../providers/index.js';
import { findErased } from '../../store/erased.js';
import { readInstallation } from '../../store/installation.js';
import { Problem } from './problem.js';
import type { Backend } from '../backends.js';
import type { ProcessDeps } from '../config/process.js';
import { TIMEOUT_MS, throughTemporal } from './temporal.js';
import { byDeadline } from '../../runtime/deadline.js';
import { createAskLimit } from './ask-limit.js';

type ReadAccess = (account: AccountKey) => Promise<AccessDocument>;

export interface Answers {
  stored: ReadAccess;
  access: ReadAccess;
  refresh: ReadAccess;
  /** For the reply to a change, which must not be a 503. While the store is incomplete, a no has `complete: false`. */
  withoutAsking: ReadAccess;
  /** Throws a 503 while billhook cannot follow the provider. Returns whether the provider's import is complete. */
  checkProvider: (provider: Provider) => Promise<boolean>;
  /** Throws a 503 unless the store is complete for the provider at this moment. */
  requireComplete: (provider: Provider) => Promise<void>;
}

/** How long a read waits for the provider. The fetch goes on after that, and serves the caller's next try. */
const LONGEST_READ_MS = 2 * SECOND;

const RECOVERING =
  "The store was restored, and a worker has yet to recover this provider's newer notifications. Try again.";

const INCOMPLETE =
  'billhook does not have every subscription yet: it is importing them, or catching up after a restore. Try again when that has finished. `billhook status` shows the progress.';

export function createAnswers(
  { db, client, sealer, state }: Backend & Pick<ProcessDeps, 'state'>,
  clock?: Clock,
): Answers {
  const stored = prepareAccountRead({ db, sealer }, clock);
  const limit = createAskLimit();
  const completeUntil = new Map<Provider, number>();

  async function checkProvider(provider: Provider): Promise<boolean> {
    return Date.now() < (completeUntil.get(provider) ?? 0) || checkProviderNow(provider);
  }

  async function checkProviderNow(provider: Provider): Promise<boolean> {
    const definition = definitions[provider];
    const { checked } = state;
    const installation = await readInstallation(db);
    const problem = definition.state === 'fetched' && definition.syncProblem(installation);
    if (problem) throw new Problem(503, problem.code, problem.message);
    if (!definition.isComplete(installation)) {
      if (definition.state === 'folded') throw new Problem(503, 'recovering', RECOVERING);
      return false;
    }
    // The check for a restore may be about to find the store incomplete.
    if (checked) completeUntil.set(provider, Date.now() + SECOND);
    return true;
  }

  async function askProvider(key: AccountKey): Promise<AccessDocument> {
    await throughTemporal(client, () =>
      refreshAccount(client, sealer.toAccountRef(key.provider, key.code), TIMEOUT_MS),
    );
    return stored(key);
  }

  /** Used while the store is incomplete: during the import, and after a restore. */
  async function askBeforeDenying(key: AccountKey): Promise<AccessDocument> {
    const id = `${key.provider}:${key.code}`;
    const wasAsked = limit.wasAsked(id);
    const document = await stored(key);
    if (wasAsked) return document;
    const certain = whileIncomplete(document);
    if (certain) return certain;
    // Asking goes through a workflow, which would put an erased account's code back into Temporal.
    if (!document.known && (await findErased({ db, sealer }, key.provider, { codes: [key.code] })).hasAccount(key.code))
      throw notYetKnown();

    const asking = limit.ask(id, () => askProvider(key));
    if (!asking) throw notYetKnown();
    await byDeadline(Date.now() + LONGEST_READ_MS, asking, notYetKnown);
    return stored(key);
  }

  /** The store may be an old backup, and the provider can be asked only through Temporal. */
  async function beforeRestoreCheck(key: AccountKey): Promise<AccessDocument> {
    await checkProvider(key.provider);
    const certain = whileIncomplete(await stored(key));
    if (!certain) throw notYetChecked();
    return certain;
  }

  async function withoutAsking(key: AccountKey): Promise<AccessDocument> {
    const isComplete = state.checked && definitions[key.provider].isComplete(await readInstallation(db));
    const document = await stored(key);
    return isComplete ? document : (whileIncomplete(document) ?? { ...document, complete: false });
  }

  return {
    stored,
    withoutAsking,
    checkProvider,
    async requireComplete(provider) {
      if (!(await checkProviderNow(provider))) throw new Problem(503, 'incomplete', INCOMPLETE);
    },
    async access(key) {
      try {
        if (!state.checked) return await beforeRestoreCheck(key);
        return await ((await checkProvider(key.provider)) ? stored(key) : askBeforeDenying(key));
      } catch (error) {
        // An override needs no provider.
        const document = error instanceof Problem ? await withoutAsking(key) : undefined;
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

export function notYetChecked(): Problem {
  return new Problem(
    503,
    'incomplete',
    'billhook is waiting for Temporal, and cannot tell yet whether its store was restored from a backup. Try again; if it lasts, run `billhook doctor`.',
  );
}

function notYetKnown(): Problem {
  return new Problem(
    503,
    'incomplete',
    "billhook is still reading the provider's subscriptions, and cannot say no yet. Try again.",
  );
}
