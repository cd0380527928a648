/** The settings for signing in to the console through OpenID Connect. */
import { z } from 'zod';
import { secret } from '../../runtime/setting-values.js';

/** Takes a URL's hostname, in which the URL parser has already normalised any address. */
const isLoopback = (hostname: string): boolean => /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);

// A trailing slash is kept, because an issuer must match the provider's own to the letter.
const issuer = z
  .url({ protocol: /^https?$/, error: 'must be an https:// URL', abort: true })
  .transform((text) => new URL(text))
  .refine(
    ({ protocol, hostname }) => protocol === 'https:' || isLoopback(hostname),
    'must be an https:// URL. Plain http:// is only for a provider on localhost',
  )
  .refine(
    ({ href, origin, pathname }) => href === origin + pathname && !pathname.includes('/.well-known/'),
    'must be the issuer alone, with no /.well-known/ path, query or password',
  );

export const openIdSettings = {
  BILLHOOK_OIDC_ISSUER: issuer.optional(),
  BILLHOOK_OIDC_CLIENT_ID: z.string().optional(),
  BILLHOOK_OIDC_CLIENT_SECRET: z.string().optional().register(secret),
  BILLHOOK_OIDC_ADMIN_GROUP: z.string().optional(),
  BILLHOOK_OIDC_SUPPORT_GROUP: z.string().optional(),
};

const REQUIRED = ['BILLHOOK_OIDC_ISSUER', 'BILLHOOK_OIDC_CLIENT_ID', 'BILLHOOK_OIDC_CLIENT_SECRET'];
const [ADMINS, SUPPORT] = ['BILLHOOK_OIDC_ADMIN_GROUP', 'BILLHOOK_OIDC_SUPPORT_GROUP'];

/** Half of the settings would otherwise leave signing in with a token on, when the operator meant to turn it off. */
export function openIdProblems(given: Partial<Record<string, string>>, isSet: (name: string) => boolean): string[] {
  const first = Object.keys(openIdSettings).find(isSet);
  if (!first) return [];
  const problems = REQUIRED.filter((name) => !isSet(name)).map((name) => `${first} needs ${name} too.`);
  if (!isSet(ADMINS) && !isSet(SUPPORT))
    problems.push(`${first} needs ${ADMINS} or ${SUPPORT} too. With neither, nobody could sign in.`);
  else if (given[ADMINS] === given[SUPPORT]) problems.push(`${SUPPORT} must differ from ${ADMINS}.`);
  return problems;
}
