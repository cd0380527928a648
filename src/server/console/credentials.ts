import { tokenRoles, TOKENS, type TokenRole } from '../api/tokens.js';
import type { Settings } from '../config/index.js';

/** A way to get a role in the console. A session lasts only while the `secret` that began it is still listed. */
export interface Credential {
  role: TokenRole;
  secret: string;
  /** The provider's group whose members get the role. Absent for a token. */
  group?: string;
}

/** The highest role comes first. With an OpenID provider, no token is listed. */
export function credentialsOf(settings: Settings): Credential[] {
  const { BILLHOOK_OIDC_ISSUER: issuer, BILLHOOK_OIDC_CLIENT_ID: id, BILLHOOK_OIDC_CLIENT_SECRET: secret } = settings;
  if (!issuer) {
    const roles = tokenRoles.filter((role) => role !== 'app').reverse();
    return roles.flatMap((role) => (settings[TOKENS[role]] ?? []).map((token) => ({ role, secret: token })));
  }
  const ofGroup = (role: TokenRole, group: string | undefined): Credential[] =>
    group ? [{ role, group, secret: JSON.stringify([issuer, id, secret, group]) }] : [];
  return [
    ...ofGroup('admin', settings.BILLHOOK_OIDC_ADMIN_GROUP),
    ...ofGroup('support', settings.BILLHOOK_OIDC_SUPPORT_GROUP),
  ];
}
