/** A session is a random cookie and a row in the store. Deleting the row ends the session on every API process. */
import { createHmac, randomBytes } from 'node:crypto';
import type { Context } from 'koa';
import type { SessionStore } from '../api/route.js';
import { tokenRoles, TOKENS, type TokenRole } from '../api/tokens.js';
import type { Settings } from '../config/index.js';
import type { Sealer } from '../../runtime/seal.js';
import { setCookie } from './http.js';

export interface Session {
  role: TokenRole;
  name: string;
  /** Guards against forged forms: each form carries this token, and no other site can know it. */
  formToken: string;
}

/** The result of the last action. The next page shows it once. */
export interface Outcome {
  ok: boolean;
  text: string;
  /** The values that the user typed, so that the form keeps them after a refusal. */
  reason?: string;
  days?: string;
  plan?: string;
  /** The idempotency key of an action that may still complete. The form reuses the key, so a retry counts only once. */
  once?: string;
}

const COOKIE = 'billhook_session';

/** The cookie is the key, and is stored nowhere, so a copy of the store cannot be used to test a guessed token. */
function digest(cookie: string, text: string): string {
  return createHmac('sha256', cookie).update(text).digest('hex');
}

export class Sessions {
  /** The secrets that give a role. A session lasts only while the secret that began it is among these. */
  private readonly credentials: { role: TokenRole; credential: string }[];

  constructor(
    private readonly store: SessionStore,
    private readonly sealer: Sealer,
    settings: Settings,
  ) {
    this.credentials = tokenRoles.flatMap((role) =>
      (settings[TOKENS[role]] ?? []).map((credential) => ({ role, credential })),
    );
  }

  /** Also ends the browser's earlier session, which nobody could sign out of once its cookie is replaced. */
  async begin(context: Context, credential: string, name: string): Promise<void> {
    const [earlier, cookie] = [context.cookies.get(COOKIE), randomBytes(32).toString('base64url')];
    if (earlier) await this.store.remove(digest(earlier, 'session'));
    await this.store.add({
      cookieDigest: digest(cookie, 'session'),
      credentialDigest: digest(cookie, credential),
      name,
    });
    setCookie(context, COOKIE, cookie);
  }

  /** Rejects if the store cannot be read, so that an outage does not look like being signed out. */
  async read(context: Context): Promise<Session | undefined> {
    const cookie = context.cookies.get(COOKIE);
    const stored = cookie && (await this.store.find(digest(cookie, 'session')));
    if (!stored) return undefined;
    const given = this.credentials.find(({ credential }) => digest(cookie, credential) === stored.credentialDigest);
    return given && { role: given.role, name: stored.name, formToken: digest(cookie, 'form') };
  }

  /** The browser loses its cookies even if the store then fails. */
  async end(context: Context): Promise<void> {
    const cookie = context.cookies.get(COOKIE);
    for (const name of [COOKIE, 'billhook_outcome']) setCookie(context, name, null);
    if (cookie) await this.store.remove(digest(cookie, 'session'));
  }

  leaveOutcome(context: Context, outcome: Outcome): void {
    // A browser drops a cookie of over 4 kB.
    const reason = outcome.ok || Buffer.byteLength(JSON.stringify(outcome)) > 2500 ? undefined : outcome.reason;
    setCookie(context, 'billhook_outcome', this.sealer.seal(JSON.stringify({ ...outcome, reason })));
  }

  takeOutcome(context: Context): Outcome | undefined {
    const outcome = this.unseal(context.cookies.get('billhook_outcome')) as Outcome | undefined;
    if (outcome) setCookie(context, 'billhook_outcome', null);
    return outcome;
  }

  private unseal(sealed = ''): unknown {
    try {
      return JSON.parse(this.sealer.open(sealed));
    } catch {
      return undefined;
    }
  }
}
