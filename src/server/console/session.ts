/** A session is a sealed cookie. It holds a keyed digest of its token, so it ends when that token is replaced. */
import { randomBytes } from 'node:crypto';
import type { Context } from 'koa';
import { z } from 'zod';
import { tokenRoles, TOKENS, type TokenRole } from '../api/tokens.js';
import { HOUR } from '../../billing/time.js';
import type { Settings } from '../config/index.js';
import type { Sealer } from '../../runtime/seal.js';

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

const LASTS = 12 * HOUR;
const stored = z.object({ token: z.string(), name: z.string(), formToken: z.string(), until: z.number() });

export class Sessions {
  constructor(
    private readonly sealer: Sealer,
    private readonly settings: Settings,
  ) {}

  issue(token: string, name: string): string {
    const session = {
      token: this.digest(token),
      name,
      formToken: randomBytes(16).toString('hex'),
      until: Date.now() + LASTS,
    };
    return this.sealer.seal(JSON.stringify(session));
  }

  open(sealed: string | undefined): Session | undefined {
    const { data } = stored.safeParse(this.unseal(sealed));
    if (!data || data.until < Date.now()) return undefined;
    const role = tokenRoles.find((each) =>
      this.settings[TOKENS[each]]?.some((token) => this.digest(token) === data.token),
    );
    return role && { role, name: data.name, formToken: data.formToken };
  }

  read(context: Context): Session | undefined {
    return this.open(context.cookies.get('billhook_session'));
  }

  /** `null` signs out. */
  write(context: Context, sealed: string | null): void {
    setCookie(context, 'billhook_session', sealed);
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

  private digest(token: string): string {
    // The NUL makes this digest differ from the digest of any account code.
    return this.sealer.digest(`\0token ${token}`);
  }

  private unseal(sealed = ''): unknown {
    try {
      return JSON.parse(this.sealer.open(sealed));
    } catch {
      return undefined;
    }
  }
}

/** Behind a TLS proxy the connection is plain HTTP, so the headers must tell whether the page came over HTTPS. */
function setCookie(context: Context, name: string, value: string | null): void {
  const isTls = context.get('x-forwarded-proto').startsWith('https') || context.get('origin').startsWith('https:');
  context.cookies.secure = isTls;
  context.cookies.set(name, value, { path: '/console', httpOnly: true, sameSite: 'lax', secure: isTls });
}
