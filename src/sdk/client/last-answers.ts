/**
 * The last answer for each account. Memory holds the most recently used, and the application's store, if there is one,
 * holds them all.
 */
import type { AccessDocument } from '../../billing/model.js';
import { byDeadline } from '../../runtime/deadline.js';

/** A `Map` fits this interface, as do a few lines over a table or Redis. Either method may return a promise. */
export interface AnswerStore {
  get(key: string): AccessDocument | null | undefined | Promise<AccessDocument | null | undefined>;
  set(key: string, document: AccessDocument): unknown;
}

export interface CachedAnswer {
  document: AccessDocument;
  stale: boolean;
  /** When the cached answer expires, by `performance.now()`. */
  until: number;
  /** Whether the application's store has this document. */
  saved?: boolean;
}

export class LastAnswers {
  private readonly recent = new Map<string, CachedAnswer>();
  private readonly saving = new Map<string, Promise<unknown>>();

  constructor(
    private readonly maxAccounts: number,
    private readonly store: AnswerStore | undefined,
    private readonly timeoutMs: number,
  ) {}

  inMemory(key: string): CachedAnswer | undefined {
    return this.recent.get(key);
  }

  /** A `Map` keeps the order of insertion, so its first key is the least recently used. */
  keep(key: string, answer: CachedAnswer): CachedAnswer {
    this.recent.delete(key);
    this.recent.set(key, answer);
    const [oldest] = this.recent.keys();
    if (oldest !== undefined && this.recent.size > this.maxAccounts) this.recent.delete(oldest);
    return answer;
  }

  /** Another process may have stored a newer document. If the store fails or hangs, the document in memory is used. */
  async newest(key: string): Promise<AccessDocument | undefined> {
    const stored = await this.inTime(async () => this.store?.get(key)).catch(() => undefined);
    const kept = this.recent.get(key)?.document;
    return stored && (!kept || stored.sequence > kept.sequence) ? stored : kept;
  }

  /** Never replaces a newer document. An account's saves run one at a time, since its events can arrive together. */
  save(key: string, document: AccessDocument, { ifEqual }: { ifEqual: boolean }): Promise<void> {
    const write = async (): Promise<void> => {
      const last = (await this.store?.get(key))?.sequence ?? -1;
      if (document.sequence > last || (ifEqual && document.sequence === last)) await this.store?.set(key, document);
    };
    const saved = (this.saving.get(key) ?? Promise.resolve()).then(() => this.inTime(write));
    const turn: Promise<unknown> = saved
      .catch(() => undefined)
      .then(() => this.saving.get(key) === turn && this.saving.delete(key));
    this.saving.set(key, turn);
    return saved;
  }

  private inTime<Result>(work: () => Promise<Result>): Promise<Result> {
    const late = (): Error => new Error(`The store took over ${this.timeoutMs} ms.`);
    return byDeadline(Date.now() + this.timeoutMs, work(), late);
  }
}
