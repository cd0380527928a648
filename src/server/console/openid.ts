/** Finds out who someone is from the company's OpenID provider, with the authorization code flow. */
import * as client from 'openid-client';
import { z } from 'zod';
import { Problem } from '../api/problem.js';
import { actor } from '../api/requests.js';
import type { Settings } from '../config/index.js';
import { toFailure } from '../../runtime/failure.js';
import type { Logger } from '../../runtime/telemetry.js';

/** The values that tie the provider's answer to the browser that asked for it. */
export const attemptSchema = z.object({
  state: z.string(),
  nonce: z.string(),
  verifier: z.string(),
  redirectUri: z.string(),
});
type Attempt = z.infer<typeof attemptSchema>;

interface Person {
  email: string;
  groups: unknown[];
}

/** Each call rejects with a `Problem` that is written for the person who is signing in. The log has the cause. */
export interface OpenId {
  begin: (redirectUri: string) => Promise<{ url: string; attempt: Attempt }>;
  /** `query` is the query with which the provider sent the browser back. */
  finish: (attempt: Attempt, query: string) => Promise<Person>;
}

const TIMEOUT_SECONDS = 5;

const NO_ANSWER = "billhook cannot reach your company's sign-in service. Try again later, or tell an engineer.";
const DENIED = "Your company's sign-in service did not let you in. Try again, or ask whoever manages it.";
const UNCONFIRMED = 'billhook could not confirm who you are. Try again, and tell an engineer if this keeps happening.';
const UNVERIFIED = "Your company's sign-in service gave no verified email address for you. Ask whoever manages it.";

/** Returns `undefined` where people sign in with a token. */
export function createOpenId(settings: Settings, log: Logger): OpenId | undefined {
  const { BILLHOOK_OIDC_ISSUER: issuer, BILLHOOK_OIDC_CLIENT_ID: id, BILLHOOK_OIDC_CLIENT_SECRET: secret } = settings;
  if (!issuer || !id || !secret) return undefined;

  // Providers disagree about how Basic credentials are encoded, so the body is used wherever the provider takes it.
  const authenticate: client.ClientAuth = (server, ...request) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    (takesBody ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };
  const execute = [client.enableNonRepudiationChecks];
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- the settings allow plain http only on loopback
  if (issuer.protocol === 'http:') execute.push(client.allowInsecureRequests);

  // The provider is asked at each sign-in and never at the start, so its outage stops nothing else. Sign-ins that
  // overlap share one request.
  let discovering: Promise<client.Configuration> | undefined;
  const discover = (): Promise<client.Configuration> =>
    (discovering ??= client
      .discovery(issuer, id, undefined, authenticate, { execute, timeout: TIMEOUT_SECONDS })
      .finally(() => (discovering = undefined)));

  async function begin(redirectUri: string): ReturnType<OpenId['begin']> {
    const provider = await discover();
    const [state, nonce, verifier] = [client.randomState(), client.randomNonce(), client.randomPKCECodeVerifier()];
    // `groups` is no standard scope: some providers need it, some refuse it, and some put the groups under `profile`.
    const optional = ['profile', 'groups'].filter((each) => provider.serverMetadata().scopes_supported?.includes(each));
    const url = client.buildAuthorizationUrl(provider, {
      redirect_uri: redirectUri,
      scope: ['openid', 'email', ...optional].join(' '),
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, attempt: { state, nonce, verifier, redirectUri } };
  }

  async function finish({ state, nonce, verifier, redirectUri }: Attempt, query: string): Promise<Person> {
    const provider = await discover();
    const tokens = await client.authorizationCodeGrant(provider, new URL(`${redirectUri}?${query}`), {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    });
    const claims = tokens.claims();
    if (!claims) throw new Problem(401, 'no_id_token', UNCONFIRMED);
    // A provider may leave the email and the groups out of the ID token, and give them only as user info.
    const needsMore = !(verifiedEmail(claims) && claims.groups) && provider.serverMetadata().userinfo_endpoint;
    const more = needsMore ? await client.fetchUserInfo(provider, tokens.access_token, claims.sub) : undefined;
    const email = verifiedEmail(claims) ?? (more && verifiedEmail(more));
    if (!email) throw new Problem(403, 'no_verified_email', UNVERIFIED);
    return { email, groups: [claims.groups ?? more?.groups ?? []].flat() };
  }

  function refuse(error: unknown): never {
    log.warn({ cause: causeOf(error) }, 'A sign-in through BILLHOOK_OIDC_ISSUER failed');
    if (error instanceof Problem) throw error;
    if (error instanceof client.AuthorizationResponseError) throw new Problem(403, 'forbidden', DENIED);
    throw isOutage(error) ? new Problem(503, 'unavailable', NO_ANSWER) : new Problem(401, 'unauthorized', UNCONFIRMED);
  }

  return { begin: (...args) => begin(...args).catch(refuse), finish: (...args) => finish(...args).catch(refuse) };
}

/** Microsoft Entra ID has no `email_verified`, and says the same in its optional claim `xms_edov`. */
function verifiedEmail({ email, email_verified, xms_edov }: Partial<Record<string, unknown>>): string | undefined {
  return (email_verified ?? xms_edov) === true ? actor.safeParse(email).data : undefined;
}

function isOutage(error: unknown): boolean {
  // `fetch` rejects with a TypeError when it cannot connect.
  if (!(error instanceof client.ClientError)) return error instanceof TypeError;
  return error.code === 'OAUTH_TIMEOUT' || (error.cause instanceof Response && error.cause.status >= 500);
}

/** Names the check that failed, or the provider's error code. A claim, a token or the provider's text is never given. */
function causeOf(error: unknown): string {
  if (error instanceof Problem) return error.code;
  if (error instanceof client.ResponseBodyError || error instanceof client.AuthorizationResponseError)
    return `The provider answered ${/^\w{1,40}$/.test(error.error) ? error.error : 'with an error'}`;
  if (error instanceof client.WWWAuthenticateChallengeError) return "The provider refused billhook's credentials";
  if (!(error instanceof client.ClientError)) return toFailure(error).message;
  if (error.cause instanceof Response) return `The provider answered ${error.cause.status}`;
  return error.code && error.cause instanceof Error ? error.cause.message : error.message;
}
