import { hash, timingSafeEqual } from 'node:crypto';
import type { Settings } from '../config/index.js';
import { Problem } from './problem.js';

/** The setting that holds each role's tokens. A role may do everything that the roles before it may. */
export const TOKENS = {
  app: 'BILLHOOK_APP_TOKEN',
  reader: 'BILLHOOK_READ_TOKEN',
  support: 'BILLHOOK_SUPPORT_TOKEN',
  admin: 'BILLHOOK_API_TOKEN',
} as const;
export type TokenRole = keyof typeof TOKENS;
export const tokenRoles = Object.keys(TOKENS) as TokenRole[];

const MAY_READ = 'read accounts, subscriptions, features and the status, and refresh accounts';
const MAY: Partial<Record<TokenRole, string>> = {
  app: 'ask about and refresh one account',
  reader: MAY_READ,
  support: `grant access, ${MAY_READ}`,
};

// Digests have one length, which a constant-time comparison needs.
const digest = (token: string): Buffer => hash('sha256', token, 'buffer');

export function createRoleFinder(settings: Settings): (token: string) => TokenRole | undefined {
  const known = tokenRoles.flatMap((role) =>
    (settings[TOKENS[role]] ?? []).map((token) => ({ role, digest: digest(token) })),
  );
  return (token) => {
    const given = digest(token);
    return known.find((each) => timingSafeEqual(given, each.digest))?.role;
  };
}

export function authorize(role: TokenRole | undefined, least: TokenRole = 'admin'): TokenRole {
  if (!role)
    throw new Problem(401, 'unauthorized', 'Send one of billhook\'s tokens as "Authorization: Bearer <token>".');
  if (tokenRoles.indexOf(role) >= tokenRoles.indexOf(least)) return role;
  const enough = least === 'reader' ? TOKENS.reader : TOKENS.admin;
  throw new Problem(403, 'forbidden', `${TOKENS[role]} may only ${String(MAY[role])}. For this, use ${enough}.`);
}
