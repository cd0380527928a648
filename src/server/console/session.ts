/** A session is a random cookie and a row in the store. Deleting the row ends the session on every API process. */
import { createHmac, randomBytes } from 'node:crypto';
import type { Context } from 'koa';
import { z } from 'zod';
import type { SessionStore } from '../api/route.js';
import type { TokenRole } from '../api/tokens.js';
import { MINUTE } from '../../billing/time.js';
import type { Sealer } from '../../runtime/seal.js';
import type { Credential } from './credentials.js';
import { setCookie } from './http.js';
import { attemptSchema } from './openid.js';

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
  isGoodNews?: boolean;
  /** The values that the user typed, so that the form keeps them after a refusal. */
  reason?: string;
  days?: string;
  plan?: string;
  feature?: string;
  limit?: string;
  /** The form that the values were typed into. */
  form?: string;
  /** The idempotency key of an action that may still complete. The form reuses the key, so a retry counts only once. */
  once?: string;
}

const COOKIE = 'billhook_session';
const PENDING_COOKIE = 'billhook_sign_in';
const PENDING_FOR = 15 * MINUTE;

/** A sign-in that waits for the OpenID provider's answer. The browser keeps it, so any API process can finish it. */
const pendingSchema = attemptSchema.extend({ next: z.string().optional(), until: z.number() });
type Pending = Omit<z.infer<typeof pendingSchema>, 'until'>;

/** The cookie is the key, and is stored nowhere, so a copy of the store cannot be used to test a guessed token. */
function digest(cookie: string, text: string): string {
  return createHmac('sha256', cookie).update(text).digest('hex');
}

export class Sessions {
  constructor(
    private readonly store: SessionStore,
    private readonly sealer: Sealer,
    readonly credentials: Credential[],
  ) {}

  /** Also ends the browser's earlier session, which nobody could sign out of once its cookie is replaced. */
  async begin(context: Context, { secret }: Credential, name: string): Promise<void> {
    const [earlier, cookie] = [context.cookies.get(COOKIE), randomBytes(32).toString('base64url')];
    if (earlier) await this.store.remove(digest(earlier, 'session'));
    await this.store.add({
      cookieDigest: digest(cookie, 'session'),
      credentialDigest: digest(cookie, secret),
      name,
    });
    setCookie(context, COOKIE, cookie);
  }

  /** Rejects if the store cannot be read, so that an outage does not look like being signed out. */
  async read(context: Context): Promise<Session | undefined> {
    const cookie = context.cookies.get(COOKIE);
    const stored = cookie && (await this.store.find(digest(cookie, 'session')));
    if (!stored) return undefined;
    const given = this.credentials.find(({ secret }) => digest(cookie, secret) === stored.credentialDigest);
    return given && { role: given.role, name: stored.name, formToken: digest(cookie, 'form') };
  }

  /** The browser loses its cookies even if the store then fails. */
  async end(context: Context): Promise<void> {
    const cookie = context.cookies.get(COOKIE);
    for (const name of [COOKIE, 'billhook_outcome']) setCookie(context, name, null);
    if (cookie) await this.store.remove(digest(cookie, 'session'));
  }

  leavePending(context: Context, pending: Pending): void {
    // A browser drops a cookie of over 4 kB.
    const next = Buffer.byteLength(JSON.stringify(pending)) > 2800 ? undefined : pending.next;
    const text = JSON.stringify({ ...pending, next, until: Date.now() + PENDING_FOR });
    setCookie(context, PENDING_COOKIE, this.sealer.seal(text));
  }

  /** An answer with another state leaves the pending sign-in alone, since a newer tab may still finish it. */
  takePending(context: Context, state: unknown): Pending | undefined {
    const { data } = pendingSchema.safeParse(this.unseal(context.cookies.get(PENDING_COOKIE)));
    if (!data || data.state !== state || data.until < Date.now()) return undefined;
    // A browser sends no Origin on its way back from the provider, so only the address shows that it uses HTTPS.
    context.cookies.secure = data.redirectUri.startsWith('https:');
    setCookie(context, PENDING_COOKIE, null);
    return data;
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
