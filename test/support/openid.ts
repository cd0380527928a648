/** A real OpenID provider on loopback, with `oidc-provider`. Its sign-in page asks only who you are. */
import { generateKeyPairSync } from 'node:crypto';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { listen } from '../../src/runtime/listen.js';

export const CLIENT = { client_id: 'billhook-console', client_secret: 'a secret: with+odd/characters' };
const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

/**
 * `people` has each login's claims. The issuer is known at once, and `register` then takes billhook's redirect
 * addresses, with any change to the provider's configuration. While `intercept` is set, it answers the requests for which it returns true.
 */
export async function startOpenIdProvider(people) {
  let provider, handle;
  const server = createServer((request, response) => {
    if (started.intercept?.(request, response)) return;
    if (request.url.startsWith('/interaction/')) void askWho(request, response);
    else handle(request, response);
  });
  const { url, close } = await listen(server, 'a port', 0, '127.0.0.1');

  async function askWho(request, response) {
    const accountId = new URL(request.url, url).searchParams.get('login');
    if (!accountId) {
      response.setHeader('content-type', 'text/html');
      return response.end('<form><label>Login <input name="login"></label><button>Continue</button></form>');
    }
    if (!people[accountId]) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  }

  function register(redirect_uris, changes = {}) {
    provider = new Provider(started.issuer, {
      clients: [{ ...CLIENT, redirect_uris }],
      jwks: { keys: [KEY] },
      cookies: { keys: ['for tests'] },
      pkce: { required: () => true },
      claims: { email: ['email', 'email_verified', 'xms_edov'], groups: ['groups'] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
      ...changes,
    });
    handle = provider.callback();
  }

  // To a browser, localhost is another site than billhook's 127.0.0.1, as a real provider is.
  const started = { issuer: url.replace('127.0.0.1', 'localhost'), register, close, intercept: undefined };
  return started;
}
